#include "cli/progress.h"

#include <omp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30
#define QUIET_SECONDS 0.2 // A shorter run shows no bar.

static atomic_int caught_signal;

static void catch_signal(int number) {
    caught_signal = number;
}

static bool show(double share, void *context) {
    static const char bar[] = "##############################..............................";
    Progress *progress = context;
    double gone = omp_get_wtime() - progress->started;
    if (progress->visible && gone > QUIET_SECONDS && share > 0) {
        long left = (long)(gone * (1 - share) / share + 0.5);
        fprintf(stderr, "\r[%.*s] %3.0f%%  %ld:%02ld:%02ld left\033[K", BAR_WIDTH,
                bar + BAR_WIDTH - (int)(share * BAR_WIDTH), 100 * share, left / 3600,
                left / 60 % 60, left % 60);
        progress->drawn = true;
    }
    return caught_signal == 0;
}

Status progress_start(Progress *progress, const Arguments *arguments, Error *error) {
    *progress = (Progress){rlreach_run_new(), omp_get_wtime(),
                           .visible = !arguments->quiet && isatty(STDERR_FILENO)};
    if (!progress->run)
        return OUT_OF_MEMORY(error);
    rlreach_run_set_threads(progress->run, arguments->threads);
    rlreach_run_set_force(progress->run, arguments->force);
    rlreach_run_set_progress(progress->run, show, progress);

    struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART}, before;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    // Under nohup a hang-up is ignored, and must stay so.
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    // A limit on the file's size then fails a write, with a message, and does not kill us.
    signal(SIGXFSZ, SIG_IGN);
    return RLREACH_OK;
}

double progress_finish(Progress *progress) {
    if (progress->drawn)
        fputs("\r\033[K", stderr);
    return omp_get_wtime() - progress->started;
}

void die_by_caught_signal(void) {
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}
