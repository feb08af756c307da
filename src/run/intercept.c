// Finds each case's first reachable time. A few cases at a time step through the times, and each
// drops out at its first yes. The other maps are computed for that one cell.
#include <math.h>

#include "run/cases.h"
#include "run/collector.h"
#include "run/interceptor.h"
#include "run/task.h"

#define LEAST_SLOW_JOBS 64 // a slow case may take a second, so a short list is dealt out one by one

// What the threads of one call share.
typedef struct {
    Interceptor *interceptor;
    double *T;
    void *const *maps;
    bool any_missing;
    size_t cases_per_job;
    _Atomic size_t next_case;
} Call;

// One thread's search for a job's cases.
typedef struct {
    const Call *call;
    Workspace *workspace;
    Box block;
    bool open[CASES_AT_ONCE];
    size_t open_count;
    uint32_t selection[CASES_AT_ONCE * TIMES_AT_ONCE];
} Search;

static void store(const Call *call, size_t map, size_t index, float value) {
    const Interceptor *interceptor = call->interceptor;
    rlreach_type type = interceptor->maps[map].map->type;
    store_values(interceptor->problem.kernels, (char *)call->maps[map] + index * type_size(type),
                 &value, 1, type);
}

static bool lacks_a_value(const Call *call, size_t index) {
    const Interceptor *interceptor = call->interceptor;
    for (size_t i = 0; i < interceptor->input_count && call->any_missing; i++) {
        Column column = interceptor->problem.inputs[interceptor->fields[i]].column;
        if (isnan(column.values[index * column.stride]))
            return true;
    }
    return false;
}

static void store_blanks(const Call *call, size_t index, int reason) {
    call->T[index] = NAN;
    for (size_t i = 0; i < call->interceptor->map_count; i++) {
        const MapInfo *map = call->interceptor->maps[i].map;
        store(call, i, index, blank_of(map->field, map->type, reason));
    }
}

static void open_cases(Search *search) {
    search->open_count = 0;
    for (size_t i = 0; i < search->block.extent[CASE_AXIS]; i++) {
        size_t index = search->block.start[CASE_AXIS] + i;
        search->open[i] = !lacks_a_value(search->call, index);
        search->open_count += search->open[i];
        store_blanks(search->call, index, search->open[i] ? REASON_TIME : REASON_NO_DATA);
    }
}

static void select_open_cases(Search *search) {
    size_t cases = search->block.extent[CASE_AXIS], times = search->block.extent[TIME_AXIS];
    size_t count = 0;
    for (size_t i = 0; i < cases && search->open_count < cases; i++)
        for (size_t time = 0; time < times && search->open[i]; time++)
            search->selection[count++] = (uint32_t)(i * times + time);
    workspace_select(search->workspace, count ? search->selection : NULL, count);
}

// Closes each case that has a yes in the block, and leaves its first in `selection`. Returns how
// many there are.
static size_t take_first_yeses(Search *search) {
    const Interceptor *interceptor = search->call->interceptor;
    Workspace *workspace = search->workspace;
    const Box *block = &search->block;
    size_t yeses = workspace_list_flagged(workspace, interceptor->reachable), found = 0;
    for (size_t i = 0; i < yeses; i++) {
        size_t cell = selected_cell(workspace, workspace->flagged[i]);
        size_t own = cell / block->extent[TIME_AXIS], time = cell % block->extent[TIME_AXIS];
        if (!search->open[own])
            continue;
        search->open[own] = false;
        search->open_count--;
        search->call->T[block->start[CASE_AXIS] + own] =
            interceptor->times[block->start[TIME_AXIS] + time];
        search->selection[found++] = (uint32_t)cell;
    }
    return found;
}

static void store_maps(Search *search, size_t found, const Pace *pace) {
    const Interceptor *interceptor = search->call->interceptor;
    const Box *block = &search->block;
    workspace_select(search->workspace, search->selection, found);
    workspace_complete(search->workspace);
    for (size_t map = 0; map < interceptor->map_count && !pace->task->stopping; map++) {
        const float *values = selected_values(search->workspace, interceptor->maps[map].values);
        for (size_t i = 0; i < found; i++)
            store(search->call, map,
                  block->start[CASE_AXIS] + search->selection[i] / block->extent[TIME_AXIS],
                  values[i]);
    }
}

// Returns false if it was told to stop.
static bool search_times(Search *search, Pace *pace) {
    const Interceptor *interceptor = search->call->interceptor;
    size_t count = interceptor->problem.lengths[TIME_AXIS], step = interceptor->block[TIME_AXIS];
    Box *block = &search->block;
    open_cases(search);
    for (size_t start = 0, found = 1; start < count && search->open_count; start += step) {
        block->start[TIME_AXIS] = start;
        block->extent[TIME_AXIS] = extent_at(start, count, step);
        if (found || block->extent[TIME_AXIS] < step)
            select_open_cases(search);
        workspace_evaluate(search->workspace, block, interceptor->axes);
        // A stage that was told to stop leaves its outputs unwritten.
        if (pace->task->stopping)
            return false;
        found = take_first_yeses(search);
        if (found && interceptor->map_count)
            store_maps(search, found, pace);
    }
    return !pace_add_work(pace,
                          block->extent[CASE_AXIS] * count * work_per_cell(interceptor->slow));
}

static Status take_jobs(Call *call, Workspace *workspace, Pace *pace, Error *error) {
    workspace->batch->should_stop = pace_should_stop;
    workspace->batch->context = pace;
    workspace->fresh = true;
    Search search;
    search.call = call;
    search.workspace = workspace;
    size_t count = call->interceptor->problem.lengths[CASE_AXIS], step = call->cases_per_job;
    for (size_t first; (first = atomic_fetch_add(&call->next_case, step)) < count;) {
        search.block.start[CASE_AXIS] = first;
        search.block.extent[CASE_AXIS] = extent_at(first, count, step);
        if (!search_times(&search, pace))
            return STOPPED(error);
    }
    return RLREACH_OK;
}

static Status work(void *context, Pace *pace, Error *error) {
    Call *call = context;
    if (pace->reports)
        return take_jobs(call, &call->interceptor->workspace, pace, error);
    Pool pool = {0};
    Workspace workspace;
    Status status = workspace_make(&workspace, &call->interceptor->program, &pool, error);
    if (status == RLREACH_OK)
        status = take_jobs(call, &workspace, pace, error);
    pool_free(&pool);
    return status;
}

static Status take_cases(Call *call, size_t count, const double *const values[], Error *error) {
    Interceptor *interceptor = call->interceptor;
    Problem *problem = &interceptor->problem;
    problem->lengths[CASE_AXIS] = count;
    for (size_t i = 0; i < interceptor->input_count; i++) {
        Source *source = &problem->inputs[interceptor->fields[i]];
        source->column.values = values[i];
        TRY(check_case_values(problem, source, &call->any_missing, error));
    }
    program_follow_inputs(&interceptor->program);
    return RLREACH_OK;
}

static size_t cases_per_job(const Interceptor *interceptor, size_t count) {
    size_t most = interceptor->block[CASE_AXIS], share = 1 + count / LEAST_SLOW_JOBS;
    return interceptor->slow && share < most ? share : most;
}

Status rlreach_intercept(Interceptor *interceptor, size_t count, const double *const values[],
                         double T[], void *const maps[], Run *run, Error *error) {
    Call call = {interceptor, .maps = maps, .cases_per_job = cases_per_job(interceptor, count)};
    call.T = T;
    TRY(take_cases(&call, count, values, error));
    Run defaults = {0};
    Task task = {run ? run : &defaults, error,
                 (double)count * (double)interceptor->problem.lengths[TIME_AXIS] *
                     (double)work_per_cell(interceptor->slow)};
    return task_run(&task, pieces_of(count, call.cases_per_job), work, &call);
}
