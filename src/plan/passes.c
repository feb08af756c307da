#include "plan/passes.h"

#include "plan/bindings.h"
#include "plan/first_yes.h"
#include "plan/tiles.h"

static bool needs_verdict(const Output *output) {
    return output_reads(output, F_FEASIBLE) || output_reads(output, F_REASON);
}

// Whether an output can be made from each cell's interval, without visiting the values in it.
static bool suits_intervals(const Problem *problem, const Output *output) {
    int axis = problem->interval_axis;
    if (axis == NO_AXIS || !needs_verdict(output))
        return false;
    if (output->fold == NO_FOLD)
        return output->value.field == F_FEASIBLE && last_axis(output->axes) == axis;
    // Along a later folded axis, where each interval starts would decide a tie.
    if (output->fold == FOLD_VALUE && last_axis(output->computed & ~output->axes) != axis)
        return false;
    bool counts = output->value.field == F_FEASIBLE && output->fold != FOLD_VALUE;
    AxisSet varying = output->axes | output->key.axes | (counts ? 0 : output->value.axes);
    varying |= output->where == F_FEASIBLE ? 0 : axes_of_field(problem, output->where);
    return !(varying & axis_bit(axis));
}

// A pass takes its first output whatever that needs, and another only if tiles can suit them all.
static bool try_to_join(Pass *pass, const Problem *problem, Output *output) {
    AxisSet whole = pass->whole;
    pass->bindings[pass->binding_count++].output = output;
    pass->whole |= output->held_whole ? 0 : pass->axes & ~output->axes;
    if (pass->binding_count == 1 || tiles_can_fit(pass, problem->lengths)) {
        pass->slow |= problem->graph.slow[output->value.field] ||
                      problem->graph.slow[output->key.field] || problem->graph.slow[output->where];
        return true;
    }
    pass->binding_count--;
    pass->whole = whole;
    return false;
}

// Adds the output to a pass over the same axes, or else to a new one with room for `room` outputs.
static Status place(Pass *passes[], size_t *count, Problem *problem, Output *output, size_t room,
                    Error *error) {
    int spanned = suits_intervals(problem, output) ? problem->interval_axis : NO_AXIS;
    const IntervalRule *interval = spanned == NO_AXIS ? NULL : problem->model->interval;
    AxisSet axes = output->computed & ~axis_bit(spanned);
    for (size_t i = 0; i < *count; i++)
        if (passes[i]->axes == axes && passes[i]->interval == interval &&
            try_to_join(passes[i], problem, output))
            return RLREACH_OK;
    Pass *pass;
    ALLOCATE(pass, &problem->pool, 1);
    ALLOCATE(pass->bindings, &problem->pool, room);
    pass->axes = axes;
    pass->interval = interval;
    pass->span = product_over(problem->lengths, axis_bit(spanned));
    passes[(*count)++] = pass;
    try_to_join(pass, problem, output);
    return RLREACH_OK;
}

static bool needs_reachable(const Output *output) {
    return output_reads(output, F_REACHABLE);
}

// Counting is cheapest in a pass that works by intervals, and says most in one that skips no cell.
static size_t merit_for_counting(const Pass *pass) {
    return pass->first_yes.flag ? 0 : pass->span;
}

static const Pass *pass_to_count(Pass *const passes[], size_t count,
                                 bool (*needs_it)(const Output *)) {
    const Pass *best = NULL;
    for (size_t i = 0; i < count; i++) {
        const Pass *pass = passes[i];
        for (size_t j = 0; j < pass->binding_count; j++)
            if (needs_it(pass->bindings[j].output) &&
                (!best || merit_for_counting(pass) > merit_for_counting(best)))
                best = pass;
    }
    return best;
}

Status passes_make(Pass *passes[], size_t *count, Problem *problem, Outputs *outputs,
                   Error *error) {
    *count = 0;
    for (size_t i = 0; i < outputs->count; i++)
        TRY(place(passes, count, problem, &outputs->items[i], outputs->count - i, error));
    for (size_t i = 0; i < *count; i++) {
        passes[i]->first_yes = first_yes_of(passes[i], problem);
        cut_pass(passes[i], problem);
    }
    const Pass *verdicts = pass_to_count(passes, *count, needs_verdict);
    const Pass *reachable = pass_to_count(passes, *count, needs_reachable);
    for (size_t i = 0; i < *count; i++)
        TRY(bind_outputs(passes[i], problem,
                         (Counting){passes[i] == verdicts, passes[i] == reachable}, error));
    return RLREACH_OK;
}
