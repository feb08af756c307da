// Builds a pass's program, and finds where in it each output reads.
#ifndef PLAN_BINDINGS_H
#define PLAN_BINDINGS_H

#include "plan/pass.h"

// What a pass counts for the run's report.
typedef struct {
    bool verdicts, reachable;
} Counting;

// Completes a pass that has been cut.
Status bind_outputs(Pass *pass, Problem *problem, Counting counting, Error *error);

#endif
