// A list of cases is a sweep along one axis.
#include "run/solve.h"

#include "run/cases.h"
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

// Room for one cell of any map.
typedef union {
    float number;
    uint16_t wide_code;
    uint8_t code;
} MapCell;

static double value_of_cell(MapCell cell, rlreach_type type) {
    if (type == RLREACH_FLOAT)
        return cell.number;
    return type == RLREACH_WIDE_CODE ? cell.wide_code : cell.code;
}

static Status solve_written_maps(Plan *plan, Config *config, bool has[], double values[],
                                 Error *error) {
    TRY(problem_from_cases(&plan->problem, config, 1, 0, NULL, NULL, NULL, error));
    MapCell cells[END_OF_MAPS] = {0};
    void *maps[MAP_COUNT];
    config->maps_given = true;
    config->map_count = 0;
    for (Field field = FIRST_MAP; field < END_OF_MAPS; field++) {
        has[field] = plan->problem.graph.written[field];
        if (has[field]) {
            maps[config->map_count] = &cells[field];
            config->maps[config->map_count++] = field;
        }
    }
    TRY(solve_cases(plan, maps, NULL, error));
    for (Field field = FIRST_MAP; field < END_OF_MAPS; field++)
        values[field] = value_of_cell(cells[field], map_of(field)->type);
    return RLREACH_OK;
}

Status solve_every_map(const Config *config, Model model, bool has[END_OF_MAPS],
                       double values[END_OF_MAPS], Error *error) {
    Config with_model = *config;
    with_model.model = model;
    Plan plan = {0};
    Status status = solve_written_maps(&plan, &with_model, has, values, error);
    pool_free(&plan.problem.pool);
    return status;
}
