// For the stages behind an IntervalRule. The values that pass a check lie on one side of a limit,
// so a rising axis is settled by counting its values under each limit, not by testing each.
#ifndef MODEL_CORE_INTERVAL_H
#define MODEL_CORE_INTERVAL_H

#include "model/core/stage.h"
#include "model/core/wide.h"

// How many of the axis's values are under the limit, or at it too. The count comes from the spacing
// unless the limit is too near a value for that, so it is exactly what comparing each would give.
INLINE wide count_under(const RisingAxis *axis, wide limit, bool or_at) {
    float top = (float)axis->count - 0.5f;
    wide position = clamp((limit - axis->values[0]) * axis->steps_per_unit, -0.5f, top);
    wide nearest = wide_round(position);
    if (!any_lane(wide_abs(position - nearest) <= axis->slack))
        return nearest + as_flag(position > nearest);

    mask count = {0};
    for (size_t i = 0; i < axis->count; i++)
        count -= or_at ? axis->values[i] <= limit : axis->values[i] < limit;
    return __builtin_convertvector(count, wide);
}

#endif
