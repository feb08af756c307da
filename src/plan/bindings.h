// Builds a pass's program, and finds where in it each output reads.
#ifndef PLAN_BINDINGS_H
#define PLAN_BINDINGS_H

#include "plan/pass.h"

// Completes a pass that has been cut. With `count_verdicts`, it also serves the run's report.
Status bind_outputs(Pass *pass, Problem *problem, bool count_verdicts, Error *error);

#endif
