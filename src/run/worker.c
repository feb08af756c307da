#include "run/worker.h"

#include "run/fold.h"
#include "run/open_cells.h"

// One thread's part in one pass.
typedef struct {
    Sweep *sweep;
    Pace *pace;
    const Pass *pass;
    Pool pool;
    Workspace workspace;
    Collector *collectors;
    OpenCells open;
    void *scratch;
    Tally tally;
} Worker;

static size_t output_index(const Worker *worker, const Output *output) {
    return (size_t)(output - worker->sweep->plan->outputs.items);
}

static Status prepare(Worker *worker, Error *error) {
    const Pass *pass = worker->pass;
    const Sink *sink = worker->sweep->sink;
    TRY(workspace_make(&worker->workspace, &pass->program, &worker->pool, error));
    worker->workspace.batch->should_stop = pace_should_stop;
    worker->workspace.batch->context = worker->pace;
    if (pass->first_yes.flag)
        TRY(open_cells_make(&worker->open, pass, &worker->pool, error));
    OBTAIN(worker->scratch, pool_alloc(&worker->pool, sink->scratch_bytes, 1));
    ALLOCATE(worker->collectors, &worker->pool, pass->binding_count);
    for (size_t i = 0; i < pass->binding_count; i++) {
        const Binding *binding = &pass->bindings[i];
        void *array = sink->arrays ? sink->arrays[output_index(worker, binding->output)] : NULL;
        TRY(collector_make(&worker->collectors[i], pass, binding, array, &worker->pool, error));
    }
    return RLREACH_OK;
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

// A step along an axis that the block extends along may resize it, and so costs the most. The axis
// of a first yes moves only when the other folded ones have come round.
static bool next_block(const Pass *pass, const Box *tile, Box *block) {
    AxisSet ordered = axis_bit(pass->first_yes.axis), unordered = pass->looped & ~ordered;
    AxisSet kept = pass->axes & ~pass->looped;
    return step_block(pass, tile, block, unordered & ~pass->program.shape) ||
           step_block(pass, tile, block, unordered & pass->program.shape) ||
           step_block(pass, tile, block, ordered) ||
           step_block(pass, tile, block, kept & ~pass->program.remembered) ||
           step_block(pass, tile, block, kept & pass->program.remembered);
}

static void compute_block(Worker *worker, const Box *tile, const Box *block) {
    const Pass *pass = worker->pass;
    Workspace *workspace = &worker->workspace;
    if (pass->first_yes.flag && !select_open_cells(&worker->open, workspace, tile, block)) {
        tally_skipped(&worker->tally, pass, block);
        return;
    }
    workspace_evaluate(workspace, block, pass->axes);
    // A stage that was told to stop leaves its outputs unwritten.
    if (worker->sweep->task.stopping)
        return;
    bool matters = !pass->first_yes.flag || close_found_cells(&worker->open, workspace);
    for (size_t i = 0; i < pass->binding_count && matters; i++)
        (pass->bindings[i].output->fold == NO_FOLD ? collect_map : collect_summary)(
            &worker->collectors[i], workspace);
    tally_block(&worker->tally, pass, workspace);
}

static Status deliver(Worker *worker, Collector *collector, Error *error) {
    Sweep *sweep = worker->sweep;
    const Output *output = collector->binding->output;
    if (output->fold != NO_FOLD)
        close_summary(collector);
    if (output->held_whole) {
        pthread_mutex_lock(&sweep->task.lock);
        add_to_exact(collector, sweep->exact[output_index(worker, output)]);
        pthread_mutex_unlock(&sweep->task.lock);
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
        compute_block(worker, &tile, &block);
        if (pace_add_work(worker->pace,
                          product_over(block.extent, pass->axes) * work_per_cell(pass->slow)))
            return STOPPED(error);
    } while (next_block(pass, &tile, &block));
    for (size_t i = 0; i < pass->binding_count; i++)
        TRY(deliver(worker, &worker->collectors[i], error));
    return RLREACH_OK;
}

static Status take_tiles(Worker *worker, _Atomic uint64_t *next_round, Error *error) {
    const Run *run = worker->sweep->task.run;
    while (!pace_should_stop(worker->pace)) {
        uint64_t tile = tile_of_shard((*next_round)++, run->shard, run->shards);
        if (tile >= worker->pass->tile_count)
            break;
        if (!worker->collectors)
            TRY(prepare(worker, error));
        TRY(run_tile(worker, tile, error));
    }
    return RLREACH_OK;
}

Status work_on_sweep(void *context, Pace *pace, Error *error) {
    Sweep *sweep = context;
    for (size_t i = 0; i < sweep->plan->pass_count; i++) {
        Worker worker = {sweep, pace, sweep->plan->passes[i]};
        Status status = take_tiles(&worker, &sweep->next_round[i], error);
        pool_free(&worker.pool);
        TRY(status);
        pthread_mutex_lock(&sweep->task.lock);
        tally_add(&sweep->task.run->tally, &worker.tally);
        pthread_mutex_unlock(&sweep->task.lock);
    }
    return RLREACH_OK;
}
