// What `sweep` prints about a plan and about a finished run.
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "rlreach.h"

void print_plan(const rlreach_plan *plan);

// `shards` is 0 for a whole sweep.
void print_outcome(const rlreach_plan *plan, const rlreach_run *run, int shards, const char *path,
                   double seconds);

#endif
