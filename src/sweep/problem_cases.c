// A problem from a list of cases in the caller's memory, which is read in place.
#include "sweep/bounds.h"
#include "sweep/problem.h"

#define CHECKED_AT_ONCE 4096

static Status check_slowly(Problem *problem, const Source *source, size_t first, size_t end,
                           bool *any_missing, Error *error) {
    Column column = source->column;
    for (size_t i = first; i < end; i++) {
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

static Status check_values(Problem *problem, const Source *source, Error *error) {
    const InputInfo *input = source->info;
    Column column = source->column;
    size_t count = column.axis == NO_AXIS ? 1 : problem->lengths[0];
    double offset = input_offset(input, problem->config->now);
    bool any_missing = false;
    for (size_t first = 0; first < count; first += CHECKED_AT_ONCE) {
        size_t some = count - first < CHECKED_AT_ONCE ? count - first : CHECKED_AT_ONCE;
        if (column.stride != 1 || input->whole ||
            !problem->kernels->all_between(column.values + first, some, offset, input->low,
                                           input->high))
            TRY(check_slowly(problem, source, first, first + some, &any_missing, error));
    }
    return any_missing ? problem_mark_missing(problem, column, error) : RLREACH_OK;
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
        TRY(check_values(problem, &source, error));
        overridden[source.info->field] = true;
    }
    TRY(check_only_numbers(config, overridden, error));
    TRY(problem_add_given(problem, overridden, error));
    return problem_finish(problem, error);
}
