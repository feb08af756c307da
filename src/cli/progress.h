// The progress bar, whose callback also stops a run on request.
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

#endif
