// A list of cases is a sweep along one axis.
#include "run/sink.h"

static Status solve_cases(Plan *plan, void *const maps[], Run *run, Error *error) {
    TRY(problem_check_cases(&plan->problem, run, error));
    if (plan->problem.lengths[0] == 0)
        return RLREACH_OK;
    TRY(plan_passes(plan, all_axes(&plan->problem), error));
    return rlreach_sweep_into(plan, &(Sink){.arrays = maps}, run, error);
}

Status rlreach_solve(const Config *config, size_t count, size_t input_count,
                     const char *const names[], const double *const values[],
                     const size_t strides[], void *const maps[], Run *run, Error *error) {
    Plan plan = {0};
    Status status = problem_from_cases(&plan.problem, config, count, input_count, names, values,
                                       strides, error);
    if (status == RLREACH_OK)
        status = solve_cases(&plan, maps, run, error);
    pool_free(&plan.problem.pool);
    return status;
}
