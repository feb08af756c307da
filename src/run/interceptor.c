#include "run/interceptor.h"

#include <stdlib.h>
#include <string.h>

#include "config/bounds.h"
#include "model/world/constants.h"
#include "plan/outputs.h"
#include "run/cases.h"

#define USUAL_TIMES 720 // every tick for 6 s, which is as far as the game's own prediction goes

// ---- The times

static int by_time(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static Status check_times(const double *times, size_t count, double now, Error *error) {
    const InputInfo *input = input_of(F_T);
    TRY(check_axis_length((double)count, input->name, NOWHERE, error));
    for (size_t i = 0; i < count; i++)
        if (!within_bounds(input, times[i], now)) {
            describe_bounds(error, NOWHERE, "", input, times[i], now);
            return RLREACH_BAD_INPUT;
        }
    return RLREACH_OK;
}

static Status make_room_for_times(Interceptor *interceptor, size_t count, Error *error) {
    if (count <= interceptor->time_room)
        return RLREACH_OK;
    double *times;
    OBTAIN(times,
           pool_resize(&interceptor->problem.pool, interceptor->times, count * sizeof *times));
    interceptor->times = times;
    interceptor->time_room = count;
    return RLREACH_OK;
}

static Status take_times(Interceptor *interceptor, const double *times, size_t count, double now,
                         Error *error) {
    TRY(check_times(times, count, now, error));
    TRY(make_room_for_times(interceptor, count, error));
    memcpy(interceptor->times, times, count * sizeof *times);
    bool rising = true;
    for (size_t i = 1; i < count; i++)
        rising &= times[i] >= times[i - 1];
    if (!rising)
        qsort(interceptor->times, count, sizeof *times, by_time);
    return RLREACH_OK;
}

Status rlreach_interceptor_set_times(Interceptor *interceptor, double now, const double *times,
                                     size_t count, Error *error) {
    if (!isfinite(now))
        return REFUSE(error, NOWHERE, "`now` must be a finite number");
    if (!times) {
        times = interceptor->times_given.list;
        count = times ? interceptor->times_given.range.count : USUAL_TIMES;
    }
    if (times)
        TRY(take_times(interceptor, times, count, now, error));
    else
        for (int i = 0; i < USUAL_TIMES; i++)
            interceptor->times[i] = now + (i + 1) / (double)TICK_RATE;
    interceptor->config.now = now;
    interceptor->problem.lengths[TIME_AXIS] = count;
    interceptor->problem.inputs[F_T].column.values = interceptor->times;
    return RLREACH_OK;
}

static Status start_times(Interceptor *interceptor, Error *error) {
    Pool *pool = &interceptor->problem.pool;
    GivenInput *given = &interceptor->times_given;
    if (given->info && !given->list) {
        double *list;
        ALLOCATE(list, pool, given->range.count);
        range_fill(&given->range, list);
        given->list = list;
    }
    interceptor->time_room = USUAL_TIMES;
    ALLOCATE(interceptor->times, pool, interceptor->time_room);
    return rlreach_interceptor_set_times(interceptor, interceptor->config.now, NULL, 0, error);
}

// ---- The program

static Status find_wanted(Interceptor *interceptor, bool wanted[FIELD_COUNT], Error *error) {
    const Config *config = &interceptor->config;
    Error cause;
    if (check_model_has(&interceptor->problem, F_REACHABLE, NOWHERE, &cause) != RLREACH_OK)
        return REFUSE(error, NOWHERE, "an intercept is the first T that is `reachable`, but %s",
                      cause.message);
    wanted[F_REACHABLE] = true;
    for (const MapInfo *map;
         config_lists_maps(config) && (map = config_map(config, interceptor->map_count));) {
        TRY(check_model_has(&interceptor->problem, map->field, config->maps_origin, error));
        interceptor->maps[interceptor->map_count++].map = map;
        wanted[map->field] = true;
    }
    return RLREACH_OK;
}

static Status make_program(Interceptor *interceptor, Error *error) {
    Problem *problem = &interceptor->problem;
    Program *program = &interceptor->program;
    bool wanted[FIELD_COUNT] = {0};
    TRY(find_wanted(interceptor, wanted, error));
    interceptor->slow = problem->graph.slow[F_REACHABLE];
    interceptor->block[CASE_AXIS] = interceptor->axes & axis_bit(CASE_AXIS) ? CASES_AT_ONCE : 1;
    interceptor->block[TIME_AXIS] = interceptor->slow ? SLOW_TIMES_AT_ONCE : TIMES_AT_ONCE;
    TRY(program_build(program, problem, interceptor->axes, interceptor->block, wanted, error));
    program_allow_selection(program, interceptor->axes);
    OBTAIN(interceptor->reachable, program_select(program, program->fields[F_REACHABLE]));
    for (InterceptedMap *at = interceptor->maps; at < interceptor->maps + interceptor->map_count;
         at++)
        OBTAIN(at->values, program_select(program, program->fields[at->map->field]));
    program_defer_all_but(program, interceptor->reachable);
    return workspace_make(&interceptor->workspace, program, &problem->pool, error);
}

// The problem starts with the lengths of a usual search, since a stage's memory is sized by them.
static Status prepare(Interceptor *interceptor, const Config *config, Cases cases, Error *error) {
    interceptor->config = *config;
    interceptor->times_given = config->inputs[F_T];
    interceptor->config.inputs[F_T] =
        (GivenInput){input_of(F_T), NOWHERE, true, {.count = 1}, &config->now};
    TRY(problem_from_cases_along(&interceptor->problem, &interceptor->config, cases, F_T, error));
    interceptor->problem.lengths[TIME_AXIS] = USUAL_TIMES;
    interceptor->axes = axis_bit(TIME_AXIS);
    for (size_t i = 0; i < cases.input_count; i++) {
        interceptor->fields[interceptor->input_count++] = input_named(cases.names[i])->field;
        interceptor->axes |= cases.strides[i] ? axis_bit(CASE_AXIS) : 0;
    }
    TRY(make_program(interceptor, error));
    return start_times(interceptor, error);
}

Status rlreach_interceptor_new(const Config *config, size_t input_count, const char *const names[],
                               const size_t strides[], Interceptor **interceptor, Error *error) {
    OBTAIN(*interceptor, calloc(1, sizeof **interceptor));
    Status status = prepare(*interceptor, config,
                            (Cases){CASES_AT_ONCE, input_count, names, NULL, strides}, error);
    if (status != RLREACH_OK) {
        rlreach_interceptor_free(*interceptor);
        *interceptor = NULL;
    }
    return status;
}

void rlreach_interceptor_free(Interceptor *interceptor) {
    if (interceptor)
        pool_free(&interceptor->problem.pool);
    free(interceptor);
}
