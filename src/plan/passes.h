// Shares the outputs out among passes.
#ifndef PLAN_PASSES_H
#define PLAN_PASSES_H

#include "plan/pass.h"

// Makes passes that are ready to run, in the problem's pool. `passes` has room for one per output.
Status passes_make(Pass *passes[], size_t *count, Problem *problem, Outputs *outputs, Error *error);

#endif
