// A list of cases is a sweep along one axis.
#include "sweep/sink.h"

Status rlreach_solve(const Config *config, size_t count, size_t input_count,
                     const char *const names[], const double *const values[],
                     const size_t strides[], void *const maps[], Run *run, Error *error) {
    Plan plan = {0};
    Status status = problem_from_cases(&plan.problem, config, count, input_count, names, values,
                                       strides, error);
    if (status == RLREACH_OK && count)
        status = plan_passes(&plan, all_axes(&plan.problem), error);
    if (status == RLREACH_OK && count)
        status = rlreach_sweep_into(&plan, &(Sink){.arrays = maps}, run, error);
    pool_free(&plan.problem.pool);
    return status;
}
