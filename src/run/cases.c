#include "run/cases.h"

#include "config/bounds.h"
#include "run/team.h"

#define CHECKED_AT_ONCE 65536

static Status check_each_value(Problem *problem, const Source *source, Error *error) {
    Column column = source->column;
    bool any_missing = false;
    for (size_t i = 0; i < product_over(problem->lengths, axis_bit(column.axis)); i++) {
        double value = column.values[i * column.stride];
        if (isnan(value) && column.axis != NO_AXIS) {
            any_missing = true;
        } else if (!within_bounds(source->info, value, problem->config->now)) {
            char place[40] = "";
            if (column.axis != NO_AXIS)
                APPEND(place, "case %zu: ", i);
            describe_bounds(error, NOWHERE, place, source->info, value, problem->config->now);
            return RLREACH_BAD_INPUT;
        }
    }
    return any_missing ? problem_mark_missing(problem, column, error) : RLREACH_OK;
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

static Status check_only_numbers(const Config *config, const bool overridden[], Error *error) {
    if (config->table_count || config->summary_count)
        return REFUSE(error, NOWHERE, "tables and summaries need a sweep");
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (config->inputs[field].is_axis && !overridden[field])
            return REFUSE(error, config->inputs[field].origin,
                          "%s is an axis, which needs a sweep; give a single value",
                          config->inputs[field].info->name);
    return RLREACH_OK;
}

Status problem_from_cases(Problem *problem, const Config *config, size_t count, size_t input_count,
                          const char *const names[], const double *const values[],
                          const size_t strides[], Error *error) {
    TRY(problem_start(problem, config, error));
    problem->lengths[problem->axis_count++] = count;
    bool overridden[FIRST_MAP] = {0};
    for (size_t i = 0; i < input_count; i++) {
        Source source = {.given = true,
                         .column = {values[i], strides[i], strides[i] ? 0 : NO_AXIS}};
        TRY(find_input(names[i], NOWHERE, &source.info, error));
        TRY(problem_add_source(problem, source, error));
        overridden[source.info->field] = true;
    }
    TRY(check_only_numbers(config, overridden, error));
    TRY(problem_add_given(problem, overridden, error));
    return problem_finish(problem, error);
}
