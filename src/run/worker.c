#include "run/worker.h"

#include <omp.h>

#include "run/fold.h"

#define REPORT_EVERY 0.05         // s
#define WORK_BETWEEN_POLLS 100000 // keeps the shared counter and the clock out of the hot loop

void sweep_fail(Sweep *sweep, Status status, const Error *error) {
    pthread_mutex_lock(&sweep->lock);
    if (sweep->status == RLREACH_OK) {
        sweep->status = status;
        describe(sweep->error, NOWHERE, "%s", error->message);
    }
    pthread_mutex_unlock(&sweep->lock);
    sweep->stopping = true;
}

bool worker_should_stop(void *context) {
    Worker *worker = context;
    Sweep *sweep = worker->sweep;
    const Run *run = sweep->run;
    sweep->work_done += worker->unreported_work;
    worker->unreported_work = 0;
    if (worker->reports && run->progress && !sweep->stopping &&
        omp_get_wtime() >= sweep->next_report) {
        double share = (double)sweep->work_done / sweep->work_total;
        Error error;
        if (report_progress(run, share < 1 ? share : 1, &error) != RLREACH_OK)
            sweep_fail(sweep, RLREACH_STOPPED, &error);
        sweep->next_report = omp_get_wtime() + REPORT_EVERY;
    }
    return sweep->stopping;
}

static size_t output_index(const Worker *worker, const Output *output) {
    return (size_t)(output - worker->sweep->plan->outputs.items);
}

static Status prepare(Worker *worker, Error *error) {
    const Pass *pass = worker->pass;
    const Sink *sink = worker->sweep->sink;
    TRY(workspace_make(&worker->workspace, &pass->program, &worker->pool, error));
    worker->workspace.batch->should_stop = worker_should_stop;
    worker->workspace.batch->context = worker;
    OBTAIN(worker->scratch, pool_alloc(&worker->pool, sink->scratch_bytes, 1));
    ALLOCATE(worker->collectors, &worker->pool, pass->binding_count);
    for (size_t i = 0; i < pass->binding_count; i++) {
        const Binding *binding = &pass->bindings[i];
        void *array = sink->arrays ? sink->arrays[output_index(worker, binding->output)] : NULL;
        TRY(collector_make(&worker->collectors[i], pass, binding, array, &worker->pool, error));
    }
    return RLREACH_OK;
}

// The sum of a buffer of counts over the whole block, along the axes that it lacks too.
static int64_t sum_over_block(const Worker *worker, const Buffer *buffer) {
    const size_t *extent = worker->workspace.block.extent;
    int64_t sum = worker->pass->program.problem->kernels->sum(
        buffer_values(&worker->workspace, buffer), product_over(extent, buffer->shape));
    return sum * (int64_t)product_over(extent, worker->pass->axes & ~buffer->shape);
}

static void count_from_intervals(Worker *worker) {
    const Buffer *const *passed = worker->pass->passed;
    int64_t sum = 0;
    for (int bit = 0; bit < REASON_COUNT; bit++) {
        if (bit == 0 || passed[bit] != passed[bit - 1])
            sum = sum_over_block(worker, passed[bit]);
        worker->passed[bit] += sum;
    }
}

static void count_from_reasons(Worker *worker) {
    const Pass *pass = worker->pass;
    const size_t *extent = worker->workspace.block.extent;
    int64_t passed[REASON_COUNT] = {0};
    pass->program.problem->kernels->tally(passed, buffer_values(&worker->workspace, pass->reasons),
                                          product_over(extent, pass->reasons->shape));
    int64_t copies = (int64_t)product_over(extent, pass->axes & ~pass->reasons->shape);
    for (int bit = 0; bit < REASON_COUNT; bit++)
        worker->passed[bit] += passed[bit] * copies;
}

static void count_verdicts(Worker *worker) {
    const Pass *pass = worker->pass;
    if (!pass->reasons && !pass->passed[0])
        return;
    (pass->reasons ? count_from_reasons : count_from_intervals)(worker);
    worker->cells +=
        (int64_t)(product_over(worker->workspace.block.extent, pass->axes) * pass->span);
}

static size_t extent_at(size_t start, size_t end, size_t step) {
    return end - start < step ? end - start : step;
}

static void place_block(const Pass *pass, const Box *tile, Box *block, int axis, size_t start) {
    block->start[axis] = start;
    block->extent[axis] =
        extent_at(start, tile->start[axis] + tile->extent[axis], pass->block[axis]);
}

// Moves the block on like an odometer. False once these axes have all come round to the start.
static bool step_block(const Pass *pass, const Box *tile, Box *block, AxisSet axes) {
    for (int axis; (axis = last_axis(axes)) != NO_AXIS; axes &= ~axis_bit(axis)) {
        size_t next = block->start[axis] + block->extent[axis];
        bool inside = next < tile->start[axis] + tile->extent[axis];
        place_block(pass, tile, block, axis, inside ? next : tile->start[axis]);
        if (inside)
            return true;
    }
    return false;
}

static void compute_block(Worker *worker, const Box *block) {
    const Pass *pass = worker->pass;
    workspace_evaluate(&worker->workspace, block, pass->axes);
    // A stage that was told to stop leaves its outputs unwritten.
    if (worker->sweep->stopping)
        return;
    for (size_t i = 0; i < pass->binding_count; i++)
        (pass->bindings[i].output->fold == NO_FOLD ? collect_map : collect_summary)(
            &worker->collectors[i], &worker->workspace);
    count_verdicts(worker);
    worker->unreported_work += product_over(block->extent, pass->axes) * work_per_cell(pass);
}

static Status deliver(Worker *worker, Collector *collector, Error *error) {
    Sweep *sweep = worker->sweep;
    const Output *output = collector->binding->output;
    if (output->fold != NO_FOLD)
        close_summary(collector);
    if (output->held_whole) {
        pthread_mutex_lock(&sweep->lock);
        add_to_exact(collector, sweep->exact[output_index(worker, output)]);
        pthread_mutex_unlock(&sweep->lock);
    }
    if (!collector->chunk)
        return RLREACH_OK;
    return sweep->sink->write_chunk(sweep->sink->context, output, collector->tile->start,
                                    collector->chunk, worker->scratch, error);
}

// Tiles are numbered row-major.
static Box tile_at(const Pass *pass, uint64_t index) {
    const size_t *lengths = pass->program.problem->lengths;
    Box tile = {0};
    for (AxisSet axes = pass->axes; axes; axes &= ~axis_bit(last_axis(axes))) {
        int axis = last_axis(axes);
        size_t pieces = pieces_of(lengths[axis], pass->tile[axis]);
        tile.start[axis] = index % pieces * pass->tile[axis];
        tile.extent[axis] = extent_at(tile.start[axis], lengths[axis], pass->tile[axis]);
        index /= pieces;
    }
    return tile;
}

static Status run_tile(Worker *worker, uint64_t index, Error *error) {
    const Pass *pass = worker->pass;
    Box tile = tile_at(pass, index), block = {0};
    for (size_t i = 0; i < pass->binding_count; i++)
        collector_start(&worker->collectors[i], &tile);
    EACH_AXIS (axis, pass->axes)
        place_block(pass, &tile, &block, axis, tile.start[axis]);
    do {
        compute_block(worker, &block);
        if (worker->unreported_work > WORK_BETWEEN_POLLS)
            worker_should_stop(worker);
        if (worker->sweep->stopping)
            return STOPPED(error);
        // A step along an axis that the block extends along may resize it, and so costs the most.
    } while (step_block(pass, &tile, &block, pass->looped & ~pass->program.shape) ||
             step_block(pass, &tile, &block, pass->looped & pass->program.shape) ||
             step_block(pass, &tile, &block, pass->axes & ~pass->looped));
    for (size_t i = 0; i < pass->binding_count; i++)
        TRY(deliver(worker, &worker->collectors[i], error));
    return RLREACH_OK;
}

static Status take_tiles(Worker *worker, _Atomic uint64_t *next_round, Error *error) {
    const Run *run = worker->sweep->run;
    while (!worker_should_stop(worker)) {
        uint64_t tile = tile_of_shard((*next_round)++, run->shard, run->shards);
        if (tile >= worker->pass->tile_count)
            break;
        if (!worker->collectors)
            TRY(prepare(worker, error));
        TRY(run_tile(worker, tile, error));
    }
    return RLREACH_OK;
}

void worker_run_pass(Worker *worker, size_t pass_index) {
    Sweep *sweep = worker->sweep;
    *worker = (Worker){sweep, worker->reports, .pass = sweep->plan->passes[pass_index]};
    Error error;
    Status status = take_tiles(worker, &sweep->next_round[pass_index], &error);
    if (status != RLREACH_OK)
        sweep_fail(sweep, status, &error);
    pool_free(&worker->pool);

    pthread_mutex_lock(&sweep->lock);
    int64_t *verdicts = sweep->run->verdicts;
    for (int bit = 0; bit < REASON_COUNT; bit++)
        verdicts[bit] += (bit ? worker->passed[bit - 1] : worker->cells) - worker->passed[bit];
    verdicts[REASON_COUNT] += worker->passed[REASON_COUNT - 1];
    pthread_mutex_unlock(&sweep->lock);
}
