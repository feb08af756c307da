#include "cli/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/process.h"

#define BAR_WIDTH 30
#define LINE_WIDTH 60     // Spaces rub out the last line, since old consoles know no escape codes.
#define QUIET_SECONDS 0.2 // A shorter run shows no bar.

// On Windows, omp_get_wtime ticks too slowly to time a small sweep.
static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void draw(const char *line) {
    fprintf(stderr, "\r%-*s\r", LINE_WIDTH, line);
    (void)fflush(stderr);
}

static bool show(double share, void *context) {
    static const char bar[] = "##############################..............................";
    Progress *progress = context;
    double gone = seconds_now() - progress->started;
    if (progress->visible && gone > QUIET_SECONDS && share > 0) {
        long long left = (long long)(gone * (1 - share) / share + 0.5);
        char line[LINE_WIDTH + 1] = "";
        APPEND(line, "[%.*s] %3.0f%%  %lld:%02lld:%02lld left", BAR_WIDTH,
               bar + BAR_WIDTH - (int)(share * BAR_WIDTH), 100 * share, left / 3600, left / 60 % 60,
               left % 60);
        draw(line);
        progress->drawn = true;
    }
    return !stop_requested();
}

Status progress_start(Progress *progress, const Arguments *arguments, Error *error) {
    *progress = (Progress){rlreach_run_new(), seconds_now(),
                           .visible = !arguments->quiet && isatty(STDERR_FILENO)};
    if (!progress->run)
        return OUT_OF_MEMORY(error);
    rlreach_run_set_threads(progress->run, arguments->threads);
    rlreach_run_set_force(progress->run, arguments->force);
    rlreach_run_set_progress(progress->run, show, progress);
    catch_stop_requests();
    return RLREACH_OK;
}

double progress_finish(Progress *progress) {
    if (progress->drawn)
        draw("");
    return seconds_now() - progress->started;
}
