#include "run/fold.h"

#include <math.h>

#include "run/rows.h"
#include "run/totals.h"

// Starts a walk of the pile's cells through the tile's totals.
static void start_pile_rows(Rows *rows, const Collector *collector) {
    AxisSet axes = collector->pass->axes;
    const Box *piled = &collector->piled;
    rows_start(rows, axes, piled->extent, collector->chunk_strides,
               offset_of(piled->start, collector->tile->start, collector->chunk_strides, axes));
}

static void empty_into_tile(const Collector *collector, const RunningTotals *totals) {
    const Kernels *kernels = collector->problem->kernels;
    Fold fold = collector->binding->output->fold;
    Rows rows;
    start_pile_rows(&rows, collector);
    do {
        (is_extreme(fold) ? kernels->merge_least : kernels->merge_sums)(
            totals->tile + rows.to, rows.step, totals->block + rows.from, rows.length);
    } while (rows_next(&rows));
}

// How many places a cell of the pile lies after its block's first.
static double place_in_block(const Collector *collector, size_t cell) {
    size_t place = 0;
    AxisSet axes = collector->pass->program.shape, folded = ~collector->binding->output->axes;
    for (; axes & folded; axes &= ~axis_bit(last_axis(axes))) {
        size_t extent = collector->piled.extent[last_axis(axes)];
        place += cell % extent * collector->place_strides[last_axis(axes)];
        cell /= extent;
    }
    return (double)place;
}

static void empty_choice(const Collector *collector, size_t to, size_t from) {
    const RunningTotals *keys = &collector->keys, *places = &collector->places;
    if (isnan(keys->block[from]) || keys->block[from] > keys->tile[to])
        return;
    double place = places->block[from] + place_in_block(collector, from);
    if (!goes_first(keys->block[from], place, keys->tile[to], places->tile[to]))
        return;
    keys->tile[to] = keys->block[from];
    places->tile[to] = place;
    collector->values.tile[to] = collector->values.block[from];
}

static void empty_choices(const Collector *collector) {
    Rows rows;
    start_pile_rows(&rows, collector);
    do {
        for (size_t i = 0; i < rows.length; i++)
            empty_choice(collector, rows.to + i * rows.step, rows.from + i);
    } while (rows_next(&rows));
}

static void empty_pile(Collector *collector) {
    if (collector->piling && collector->keys.block)
        empty_choices(collector);
    else if (collector->piling)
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

static void start_pile(Collector *collector, const Box *block, size_t count) {
    Fold fold = collector->binding->output->fold;
    collector->piled = *block;
    collector->piling = true;
    clear_totals(fold, fold == FOLD_VALUE ? collector->keys.block : collector->values.block, count);
    if (is_ratio(fold))
        clear_totals(fold, collector->weights.block, count);
}

void collect_summary(Collector *collector, const Workspace *workspace) {
    static const float ones[MAX_LANES] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    const Kernels *kernels = collector->problem->kernels;
    const Binding *binding = collector->binding;
    const Box *block = &workspace->block;
    Fold fold = binding->output->fold;
    size_t count = product_over(block->extent, collector->pass->axes);
    if (!lines_up(collector, block)) {
        empty_pile(collector);
        start_pile(collector, block, count);
    }
    Operand value = buffer_operand(workspace, binding->value);
    Operand weight = buffer_operand(workspace, binding->weight);
    float sign = binding->output->greatest ? -1 : 1;
    if (fold == FOLD_VALUE) {
        Choices choices = {collector->keys.block, collector->places.block, collector->values.block};
        size_t place =
            offset_of(block->start, FIRST_CELL, collector->place_strides, collector->pass->axes);
        kernels->choose(choices, buffer_operand(workspace, binding->key), value, weight, sign,
                        (double)place, count);
    } else if (is_extreme(fold)) {
        kernels->take_least(collector->values.block, value, weight, sign, count);
    } else {
        kernels->add_weighted(collector->values.block, value, weight, count);
    }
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
    if (!is_extreme(output->fold) && output->fold != FOLD_VALUE)
        multiply(values, count, binding->value_copies);
    else if (output->copies == 0)
        clear_totals(output->fold, values, count);
    if (is_ratio(output->fold))
        multiply(collector->weights.tile, count, binding->weight_copies);
    for (size_t i = 0; i < count && output->value.sorted; i++)
        if (!isnan(values[i]))
            values[i] = sign * output->value.sorted[(size_t)(sign * values[i])] + 0.0;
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
    for (; count > 0; count--, to++, from++) {
        uint64_t *exact = (uint64_t *)whole + to * exact_integers_per_cell(fold);
        double value = collector->values.tile[from];
        if (fold == FOLD_VALUE)
            exact_choose(exact, collector->keys.tile[from], collector->places.tile[from], value);
        else
            exact_add(fold, exact, value, is_ratio(fold) ? collector->weights.tile[from] : 0);
    }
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
