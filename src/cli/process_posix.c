#include "cli/process.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

char **start_process(int *count, char **argv) {
    (void)count;
    return argv;
}

static atomic_int caught_signal;

static void catch_signal(int number) {
    caught_signal = number;
}

void catch_stop_requests(void) {
    struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART}, before;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    // Under nohup a hang-up is ignored, and must stay so.
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    // A limit on the file's size then fails a write, with a message, and does not kill us.
    signal(SIGXFSZ, SIG_IGN);
}

bool stop_requested(void) {
    return caught_signal != 0;
}

void end_as_requested(void) {
    signal(caught_signal, SIG_DFL);
    raise(caught_signal);
}

// A checkout's program has its virtual environment beside it.
const char *default_python(const char *program, char room[PATH_BYTES]) {
    if (!realpath("/proc/self/exe", room) && !realpath(program, room))
        return "python3";
    room[folder_length(room)] = '\0';
    append(room, PATH_BYTES, "venv/bin/python");
    return access(room, X_OK) == 0 ? room : "python3";
}

int become_program(char *const argv[]) {
    execvp(argv[0], argv);
    return errno;
}
