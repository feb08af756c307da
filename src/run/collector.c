#include "run/collector.h"

#include <string.h>

#include "run/rows.h"
#include "run/totals.h"

static Status make_totals(const Collector *collector, RunningTotals *totals, Pool *pool,
                          Error *error) {
    const Pass *pass = collector->pass;
    ALLOCATE(totals->block, pool, padded(product_over(pass->block, pass->axes)));
    ALLOCATE(totals->tile, pool, collector->chunk_cells);
    return RLREACH_OK;
}

Status collector_make(Collector *collector, const Pass *pass, const Binding *binding, void *array,
                      Pool *pool, Error *error) {
    const Output *output = binding->output;
    *collector = (Collector){.pass = pass, .binding = binding, .problem = pass->program.problem};
    collector->array = array;
    collector->chunk_cells = product_over(pass->tile, output->axes);
    strides_of(collector->chunk_strides, pass->tile, output->axes);
    strides_of(collector->array_strides, collector->problem->lengths, output->axes);
    if (!array && !output->held_whole)
        ALLOCATE(collector->chunk, pool, collector->chunk_cells * type_size(output->type));
    if (output->fold != NO_FOLD)
        TRY(make_totals(collector, &collector->values, pool, error));
    if (is_ratio(output->fold))
        TRY(make_totals(collector, &collector->weights, pool, error));
    if (output->fold == FOLD_VALUE) {
        strides_of(collector->place_strides, collector->problem->lengths,
                   pass->axes & ~output->axes);
        TRY(make_totals(collector, &collector->keys, pool, error));
        TRY(make_totals(collector, &collector->places, pool, error));
    }
    return RLREACH_OK;
}

void collector_start(Collector *collector, const Box *tile) {
    const Pass *pass = collector->pass;
    const Output *output = collector->binding->output;
    collector->tile = tile;
    bool at_edge = product_over(tile->extent, pass->axes) < product_over(pass->tile, pass->axes);
    if (collector->chunk && at_edge)
        memset(collector->chunk, 0, collector->chunk_cells * type_size(output->type));
    if (collector->values.tile)
        clear_totals(output->fold, collector->values.tile, collector->chunk_cells);
    if (collector->weights.tile)
        clear_totals(output->fold, collector->weights.tile, collector->chunk_cells);
    if (collector->keys.tile)
        clear_totals(output->fold, collector->keys.tile, collector->chunk_cells);
}

void store_values(const Kernels *kernels, void *to, const float *values, size_t count,
                  rlreach_type type) {
    if (type == RLREACH_FLOAT)
        memcpy(to, values, count * sizeof *values);
    else
        kernels->store_codes(to, values, count, type_size(type));
}

static void store_row(const Collector *collector, const Workspace *workspace, char *to, size_t from,
                      size_t count) {
    const Kernels *kernels = collector->problem->kernels;
    const Binding *binding = collector->binding;
    const float *values = buffer_values(workspace, binding->value) + from;
    if (collector->pass->interval)
        kernels->store_intervals((uint8_t *)to, values,
                                 buffer_values(workspace, binding->weight) + from, count,
                                 collector->pass->span);
    else
        store_values(kernels, to, values, count, binding->output->type);
}

void collect_map(Collector *collector, const Workspace *workspace) {
    const Pass *pass = collector->pass;
    const Box *block = &workspace->block;
    bool direct = collector->array != NULL;
    char *base = direct ? collector->array : collector->chunk;
    const size_t *strides = direct ? collector->array_strides : collector->chunk_strides;
    size_t size = type_size(collector->binding->output->type);
    Rows rows;
    rows_start(
        &rows, pass->axes, block->extent, strides,
        offset_of(block->start, direct ? FIRST_CELL : collector->tile->start, strides, pass->axes));
    size_t unbroken = rows.step == pass->span ? rows.length : 1;
    do {
        for (size_t i = 0; i < rows.length; i += unbroken)
            store_row(collector, workspace, base + (rows.to + i * rows.step) * size, rows.from + i,
                      unbroken);
    } while (rows_next(&rows));
}
