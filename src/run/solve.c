// A list of cases is a sweep along one axis.
#include "run/solve.h"

#include "run/cases.h"
#include "run/one_case.h"
#include "run/sink.h"

static Status solve_cases(Plan *plan, void *const maps[], Run *run, Error *error) {
    TRY(problem_check_cases(&plan->problem, run, error));
    if (plan->problem.lengths[0] == 0)
        return RLREACH_OK;
    TRY(plan_work(plan, all_axes(&plan->problem), error));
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

static Status solve_shared_fields(Problem *problem, const Config *config, bool has[],
                                  float values[], Error *error) {
    TRY(problem_from_cases(problem, config, 1, 0, NULL, NULL, NULL, error));
    for (int field = 0; field < FIELD_COUNT; field++)
        has[field] =
            field < FIRST_MAP
                ? problem->inputs[field].info || problem->graph.written[field]
                : (field < END_OF_MAPS || field == F_IN_GOAL) && problem->graph.written[field];
    TRY(evaluate_case(problem, has, values, error));
    for (const MapInfo *map = map_infos; map->name; map++)
        has[map->field] = problem->graph.written[map->field]; // a given target is no answer
    return RLREACH_OK;
}

Status solve_every_map(const Config *config, Model model, bool has[FIELD_COUNT],
                       float values[FIELD_COUNT], Error *error) {
    Config with_model = *config;
    with_model.model = model;
    Problem problem;
    Status status = solve_shared_fields(&problem, &with_model, has, values, error);
    pool_free(&problem.pool);
    return status;
}
