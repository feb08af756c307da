#include "run/fold.h"

#include <math.h>

#include "run/rows.h"
#include "run/totals.h"

static void empty_into_tile(const Collector *collector, const RunningTotals *totals) {
    const Kernels *kernels = collector->problem->kernels;
    Fold fold = collector->binding->output->fold;
    AxisSet axes = collector->pass->axes;
    const Box *piled = &collector->piled;
    Rows rows;
    rows_start(&rows, axes, piled->extent, collector->chunk_strides,
               offset_of(piled->start, collector->tile->start, collector->chunk_strides, axes));
    do {
        (is_extreme(fold) ? kernels->merge_least : kernels->merge_sums)(
            totals->tile + rows.to, rows.step, totals->block + rows.from, rows.length);
    } while (rows_next(&rows));
}

static void empty_pile(Collector *collector) {
    if (collector->piling)
        empty_into_tile(collector, &collector->values);
    if (collector->piling && collector->weights.block)
        empty_into_tile(collector, &collector->weights);
    collector->piling = false;
}

// Whether each of the block's cells folds into the same cell of the summary as the pile's does.
static bool lines_up(const Collector *collector, const Box *block) {
    const Box *piled = &collector->piled;
    AxisSet kept = collector->binding->output->axes;
    EACH_AXIS (axis, collector->pass->axes)
        if (block->extent[axis] != piled->extent[axis] ||
            ((kept & axis_bit(axis)) && block->start[axis] != piled->start[axis]))
            return false;
    return collector->piling;
}

void collect_summary(Collector *collector, const Workspace *workspace) {
    static const float ones[MAX_LANES] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const Kernels *kernels = collector->problem->kernels;
    Fold fold = collector->binding->output->fold;
    size_t count = product_over(workspace->block.extent, collector->pass->axes);
    if (!lines_up(collector, &workspace->block)) {
        empty_pile(collector);
        collector->piled = workspace->block;
        collector->piling = true;
        clear_totals(fold, collector->values.block, count);
        if (is_ratio(fold))
            clear_totals(fold, collector->weights.block, count);
    }
    Operand value = buffer_operand(workspace, collector->binding->value);
    Operand weight = buffer_operand(workspace, collector->binding->weight);
    if (is_extreme(fold))
        kernels->take_least(collector->values.block, value, weight, fold == FOLD_MAX ? -1 : 1,
                            count);
    else
        kernels->add_weighted(collector->values.block, value, weight, count);
    if (is_ratio(fold))
        kernels->add_weighted(collector->weights.block, (Operand){ones, 0}, weight, count);
}

// A sum over no cell at all is 0, even of infinite values.
static void multiply(double *totals, size_t count, double copies) {
    for (size_t i = 0; i < count && copies != 1; i++)
        totals[i] = copies ? totals[i] * copies : 0;
}

// Counts in the cells that the computed ones stand for, and turns an input's ranks into values.
static void settle_totals(const Collector *collector) {
    const Binding *binding = collector->binding;
    const Output *output = binding->output;
    double *values = collector->values.tile, sign = output->fold == FOLD_MAX ? -1 : 1;
    size_t count = collector->chunk_cells;
    if (!is_extreme(output->fold))
        multiply(values, count, binding->value_copies);
    else if (output->copies == 0)
        clear_totals(output->fold, values, count);
    if (is_ratio(output->fold))
        multiply(collector->weights.tile, count, binding->weight_copies);
    for (size_t i = 0; i < count && output->sorted; i++)
        if (!isnan(values[i]))
            values[i] = sign * output->sorted[(size_t)(sign * values[i])] + 0.0;
}

// Calls `visit` for each stretch that is unbroken both in the tile's totals and in the summary.
static void each_stretch(const Collector *collector, void *whole,
                         void (*visit)(const Collector *, void *whole, size_t to, size_t from,
                                       size_t count)) {
    AxisSet axes = collector->binding->output->axes;
    int inner = last_axis(axes);
    const Box *tile = collector->tile;
    size_t count = inner == NO_AXIS ? 1 : tile->extent[inner], position[MAX_AXES];
    size_t stretches = product_over(tile->extent, axes) / count;
    for (size_t stretch = 0; stretch < stretches; stretch++) {
        size_t rest = stretch * count;
        for (AxisSet left = axes; left; left &= ~axis_bit(last_axis(left))) {
            int axis = last_axis(left);
            position[axis] = tile->start[axis] + rest % tile->extent[axis];
            rest /= tile->extent[axis];
        }
        visit(collector, whole, offset_of(position, FIRST_CELL, collector->array_strides, axes),
              offset_of(position, tile->start, collector->chunk_strides, axes), count);
    }
}

static void finish_stretch(const Collector *collector, void *whole, size_t to, size_t from,
                           size_t count) {
    const Output *output = collector->binding->output;
    finish_totals(output->fold, output->type, collector->values.tile + from,
                  is_ratio(output->fold) ? collector->weights.tile + from : NULL, count,
                  (char *)whole + to * type_size(output->type));
}

static void add_stretch(const Collector *collector, void *whole, size_t to, size_t from,
                        size_t count) {
    Fold fold = collector->binding->output->fold;
    for (size_t i = 0; i < count; i++)
        exact_add(fold, (uint64_t *)whole + (to + i) * exact_integers_per_cell(fold),
                  collector->values.tile[from + i],
                  is_ratio(fold) ? collector->weights.tile[from + i] : 0);
}

void close_summary(Collector *collector) {
    empty_pile(collector);
    settle_totals(collector);
    if (collector->chunk)
        finish_stretch(collector, collector->chunk, 0, 0, collector->chunk_cells);
    else if (!collector->binding->output->held_whole)
        each_stretch(collector, collector->array, finish_stretch);
}

void add_to_exact(const Collector *collector, uint64_t *exact) {
    each_stretch(collector, exact, add_stretch);
}
