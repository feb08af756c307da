#include "plan/first_yes.h"

#include <math.h>

static const FirstYes EVERY_CELL = {NO_FIELD, NO_AXIS};

// Whether each value of a given input beats all later ones. A missing one takes no part.
static bool best_comes_first(const Problem *problem, const Quantity *quantity, bool greatest) {
    Column given = problem->inputs[quantity->field].column;
    double sign = greatest ? -1 : 1, last = -INFINITY;
    for (size_t i = 0; i < problem->lengths[given.axis]; i++) {
        double value = sign * given.values[i];
        if (value <= last)
            return false;
        last = isnan(value) ? last : value;
    }
    return true;
}

static FirstYes first_yes_for(const Output *output, const Problem *problem) {
    if (output->fold == FOLD_ANY && (!output->where || output->where == output->value.field))
        return (FirstYes){output->value.field, NO_AXIS};
    if (output->fold != FOLD_MIN && output->fold != FOLD_MAX && output->fold != FOLD_VALUE)
        return EVERY_CELL;
    const Quantity *order = output->fold == FOLD_VALUE ? &output->key : &output->value;
    bool folded = order->sorted && (axis_bit(order->column.axis) & ~output->axes);
    return folded && best_comes_first(problem, order, output->greatest)
               ? (FirstYes){output->where, order->column.axis}
               : EVERY_CELL;
}

FirstYes first_yes_of(const Pass *pass, const Problem *problem) {
    const Output *first = pass->bindings[0].output;
    FirstYes common = first_yes_for(first, problem);
    for (size_t i = 1; i < pass->binding_count; i++) {
        const Output *output = pass->bindings[i].output;
        FirstYes own = first_yes_for(output, problem);
        common.axis = common.axis == NO_AXIS ? own.axis : common.axis;
        if (own.flag != common.flag || output->axes != first->axes ||
            (own.axis != NO_AXIS && own.axis != common.axis))
            return EVERY_CELL;
    }
    AxisSet folded = pass->axes & ~first->axes;
    if (!common.flag || pass->interval || axes_of_field(problem, common.flag) != pass->axes ||
        product_over(problem->lengths, folded) == 1)
        return EVERY_CELL;
    // Where one axis is folded, `any` can seek the first yes along it. Blocks then step along that
    // axis a little at a time, and so compute fewer cells past the yes.
    if (folded == axis_bit(last_axis(folded)))
        common.axis = last_axis(folded);
    return common;
}
