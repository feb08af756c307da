// The progress bar, and the signals that stop a run.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli/arguments.h"

typedef struct {
    rlreach_run *run;
    double started;
    bool visible, drawn;
} Progress;

// Makes a run with the arguments' options, which Ctrl-C and SIGTERM stop cleanly.
Status progress_start(Progress *progress, const Arguments *arguments, Error *error);

// Clears the bar, and returns the seconds gone. The run is still the caller's to free.
double progress_finish(Progress *progress);

// Ends the program by the signal that stopped the run, as shells and schedulers expect.
void die_by_caught_signal(void);

#endif
