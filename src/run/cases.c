#include "run/cases.h"

#include "config/bounds.h"
#include "run/team.h"

#define CHECKED_AT_ONCE 65536

Status check_case_values(const Problem *problem, const Source *source, bool *any_missing,
                         Error *error) {
    Column column = source->column;
    for (size_t i = 0; i < product_over(problem->lengths, axis_bit(column.axis)); i++) {
        double value = column.values[i * column.stride];
        if (isnan(value) && column.axis != NO_AXIS) {
            *any_missing = true;
        } else if (!within_bounds(source->info, value, problem->config->now)) {
            char place[40] = "";
            if (column.axis != NO_AXIS)
                APPEND(place, "case %zu: ", i);
            describe_bounds(error, NOWHERE, place, source->info, value, problem->config->now);
            return RLREACH_BAD_INPUT;
        }
    }
    return RLREACH_OK;
}

static Status check_each_value(Problem *problem, const Source *source, Error *error) {
    bool any_missing = false;
    TRY(check_case_values(problem, source, &any_missing, error));
    return any_missing ? problem_mark_missing(problem, source->column, error) : RLREACH_OK;
}

static bool stretch_is_sound(const Problem *problem, const Source *source, size_t first) {
    const InputInfo *input = source->info;
    size_t left = problem->lengths[0] - first;
    return problem->kernels->all_between(
        source->column.values + first, left < CHECKED_AT_ONCE ? left : CHECKED_AT_ONCE,
        input_offset(input, problem->config->now), input->low, input->high);
}

// A quick test that every value is there and within bounds. False only calls for a closer look.
static bool plainly_sound(const Problem *problem, const Source *source, int threads) {
    if (source->column.stride != 1 || source->column.axis == NO_AXIS || source->info->whole)
        return false;
    size_t count = problem->lengths[0];
    if (count <= CHECKED_AT_ONCE)
        return stretch_is_sound(problem, source, 0);
    bool sound = true;
#pragma omp parallel for num_threads(threads) reduction(&& : sound)
    for (size_t first = 0; first < count; first += CHECKED_AT_ONCE)
        sound = sound && stretch_is_sound(problem, source, first);
    return sound;
}

typedef struct {
    const Problem *problem;
    bool sound[FIRST_MAP];
} Screening;

static void screen_inputs(void *context, int threads) {
    Screening *screening = context;
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++) {
        const Source *source = &screening->problem->inputs[field];
        screening->sound[field] =
            !source->given || plainly_sound(screening->problem, source, threads);
    }
}

Status problem_check_cases(Problem *problem, const Run *run, Error *error) {
    TRY(check_threads(run, error));
    size_t count = problem->lengths[0];
    int threads = team_size(run, (double)count, pieces_of(count, CHECKED_AT_ONCE));
    Screening screening = {problem};
    TRY(run_team(&(Team){threads, &screening, screen_inputs}, error));
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (!screening.sound[field])
            TRY(check_each_value(problem, &problem->inputs[field], error));
    return RLREACH_OK;
}

static Status check_only_numbers(const Config *config, const bool overridden[], Field axis,
                                 Error *error) {
    if (config->table_count || config->summary_count)
        return REFUSE(error, NOWHERE, "tables and summaries need a sweep");
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (config->inputs[field].is_axis && !overridden[field] && field != axis)
            return REFUSE(error, config->inputs[field].origin,
                          "%s is an axis, which needs a sweep; give a single value",
                          config->inputs[field].info->name);
    return RLREACH_OK;
}

Status problem_from_cases_along(Problem *problem, const Config *config, Cases cases, Field axis,
                                Error *error) {
    TRY(problem_start(problem, config, error));
    problem->lengths[problem->axis_count++] = cases.count;
    bool overridden[FIRST_MAP] = {0};
    for (size_t i = 0; i < cases.input_count; i++) {
        size_t stride = cases.strides[i];
        Source source = {
            .given = true,
            .column = {cases.values ? cases.values[i] : NULL, stride, stride ? 0 : NO_AXIS}};
        TRY(find_input(cases.names[i], NOWHERE, &source.info, error));
        if (source.info->field == axis)
            return REFUSE(error, NOWHERE, "`%s` lists what to try, so it is no input of a case",
                          source.info->name);
        TRY(problem_add_source(problem, source, error));
        overridden[source.info->field] = true;
    }
    TRY(check_only_numbers(config, overridden, axis, error));
    TRY(problem_add_given(problem, overridden, error));
    return problem_finish(problem, error);
}

Status problem_from_cases(Problem *problem, const Config *config, size_t count, size_t input_count,
                          const char *const names[], const double *const values[],
                          const size_t strides[], Error *error) {
    return problem_from_cases_along(
        problem, config, (Cases){count, input_count, names, values, strides}, NO_FIELD, error);
}
