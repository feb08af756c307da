// Shares the outputs out among passes.
#include "plan/plan.h"

// Whether an output can be made from each cell's interval, without visiting the values in it.
static bool suits_intervals(const Problem *problem, const Output *output) {
    int axis = problem->interval_axis;
    if (axis == NO_AXIS || !needs_verdict(output))
        return false;
    if (output->fold == NO_FOLD)
        return output->field == F_FEASIBLE && last_axis(output->axes) == axis;
    AxisSet varying = output->axes;
    varying |= output->field == F_FEASIBLE ? 0 : axes_of_field(problem, output->field);
    varying |= output->where == F_FEASIBLE ? 0 : axes_of_field(problem, output->where);
    return !(varying & axis_bit(axis));
}

static bool try_to_join(Pass *pass, const Problem *problem, Output *output) {
    AxisSet whole = pass->whole;
    pass->bindings[pass->binding_count++].output = output;
    pass->whole |= output->held_whole ? 0 : pass->axes & ~output->axes;
    if (pass->binding_count == 1 || tiles_can_fit(pass, problem->lengths)) {
        pass->slow |= problem->graph.slow[output->field] || problem->graph.slow[output->where];
        return true;
    }
    pass->binding_count--;
    pass->whole = whole;
    return false;
}

static Status place(Plan *plan, Output *output, Error *error) {
    Problem *problem = &plan->problem;
    int spanned = suits_intervals(problem, output) ? problem->interval_axis : NO_AXIS;
    AxisSet axes = output->computed & ~axis_bit(spanned);
    size_t span = product_over(problem->lengths, axis_bit(spanned));
    for (size_t i = 0; i < plan->pass_count; i++) {
        Pass *pass = plan->passes[i];
        if (pass->axes == axes && pass->span == span && try_to_join(pass, problem, output))
            return RLREACH_OK;
    }
    Pass *pass;
    ALLOCATE(pass, &problem->pool, 1);
    pass->axes = axes;
    pass->span = span;
    pass->interval = spanned == NO_AXIS ? NULL : problem->model->interval;
    ALLOCATE(pass->bindings, &problem->pool, plan->outputs.count);
    plan->passes[plan->pass_count++] = pass;
    try_to_join(pass, problem, output);
    return RLREACH_OK;
}

// Counting is cheapest in a pass that works by intervals.
static const Pass *pass_to_count_verdicts(const Plan *plan) {
    const Pass *best = NULL;
    for (size_t i = 0; i < plan->pass_count; i++) {
        const Pass *pass = plan->passes[i];
        for (size_t j = 0; j < pass->binding_count; j++)
            if (needs_verdict(pass->bindings[j].output) && (!best || pass->span > best->span))
                best = pass;
    }
    return best;
}

Status plan_passes(Plan *plan, AxisSet forced, Error *error) {
    Problem *problem = &plan->problem;
    TRY(outputs_make(&plan->outputs, problem, forced, error));
    for (size_t i = 0; i < plan->outputs.count; i++)
        TRY(place(plan, &plan->outputs.items[i], error));
    const Pass *counting = pass_to_count_verdicts(plan);
    for (size_t i = 0; i < plan->pass_count; i++) {
        cut_pass(plan->passes[i], problem->lengths);
        TRY(bind_outputs(plan->passes[i], problem, plan->passes[i] == counting, error));
    }
    return RLREACH_OK;
}
