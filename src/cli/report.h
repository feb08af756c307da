// What `sweep` prints about a plan and about a finished run.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "rlreach.h"

// Prints the axes, and each output with its size.
void print_plan(const rlreach_plan *plan);

// Prints the speed, the verdicts' shares and the file's size. `shards` is 0 for a whole sweep.
void print_outcome(const rlreach_plan *plan, const rlreach_run *run, int shards, const char *path,
                   double seconds);

#endif
