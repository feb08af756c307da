// A config made ready to run: what is swept, what comes out, and how the work is cut.
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "plan/pass.h"
#include "plan/variables.h"

struct rlreach_plan {
    Problem problem;
    Outputs outputs;
    Pass **passes;
    size_t pass_count;
    Variable *variables; // followed by one more, which holds the result's own attributes
    size_t variable_count;
};
typedef struct rlreach_plan Plan;

// Makes the outputs and passes of a plan that has its problem. Every map gets at least the `forced`
// axes.
Status plan_work(Plan *plan, AxisSet forced, Error *error);

#endif
