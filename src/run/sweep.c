// Runs a plan on all threads.
#include "run/rows.h"
#include "run/totals.h"
#include "run/worker.h"

static Status run_threads(Sweep *sweep) {
    const Run *run = sweep->task.run;
    uint64_t tiles = 0;
    for (size_t i = 0; i < sweep->plan->pass_count; i++) {
        const Pass *pass = sweep->plan->passes[i];
        tiles += pass->tile_count;
        sweep->task.work_total += (double)product_over(sweep->plan->problem.lengths, pass->axes) *
                                  (double)work_per_cell(pass->slow) /
                                  (run->shards ? run->shards : 1);
    }
    return task_run(&sweep->task, tiles, work_on_sweep, sweep);
}

// Hands over a summary that was held whole: finished, or as exact totals if this is one shard.
static Status deliver_held(const Sweep *sweep, size_t index, Pool *pool, Error *error) {
    const Output *output = &sweep->plan->outputs.items[index];
    const Sink *sink = sweep->sink;
    if (sweep->task.run->shards)
        return sink->write_exact(sink->context, output, sweep->exact[index], error);
    size_t cells = product_over(output->chunk, output->axes);
    void *result, *scratch;
    OBTAIN(result,
           sink->arrays ? sink->arrays[index] : pool_alloc(pool, cells, type_size(output->type)));
    finish_exact(output->fold, output->type, sweep->exact[index], cells, result);
    if (sink->arrays)
        return RLREACH_OK;
    OBTAIN(scratch, pool_alloc(pool, sink->scratch_bytes, 1));
    return sink->write_chunk(sink->context, output, FIRST_CELL, result, scratch, error);
}

static Status carry_out(Sweep *sweep, Pool *pool, Error *error) {
    const Outputs *outputs = &sweep->plan->outputs;
    for (size_t i = 0; i < outputs->count; i++) {
        const Output *output = &outputs->items[i];
        if (output->held_whole)
            ALLOCATE(sweep->exact[i], pool,
                     product_over(output->chunk, output->axes) *
                         exact_integers_per_cell(output->fold));
    }
    TRY(run_threads(sweep));
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->items[i].held_whole)
            TRY(deliver_held(sweep, i, pool, error));
    return RLREACH_OK;
}

Status rlreach_sweep_into(const Plan *plan, const Sink *sink, Run *run, Error *error) {
    Run defaults = {0};
    run = run ? run : &defaults;
    if (run->shards && !sink->write_exact)
        return REFUSE(error, NOWHERE, "a shard can only be swept to a file");
    run->tally = (Tally){0};
    run->skipped = false;
    Sweep sweep = {plan, sink, {run, error}};
    Pool pool = {0};
    Status status = carry_out(&sweep, &pool, error);
    pool_free(&pool);
    return status;
}

Status rlreach_sweep(const Plan *plan, void *const arrays[], Run *run, Error *error) {
    Sink sink = {.arrays = arrays + plan->variable_count - plan->outputs.count};
    return rlreach_sweep_into(plan, &sink, run, error);
}
