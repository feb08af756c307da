// The t_b that pass a check lie on one side of a limit. So a rising t_b axis is settled by
// counting its values under each limit, not by testing them one at a time.
#ifndef MODEL_CORE_LADDER_H
#define MODEL_CORE_LADDER_H

#include "model/core/stage.h"
#include "model/core/wide.h"

// How many values are under the limit, or at it too. Exactly what comparing each would give.
INLINE wide rungs_under(const Ladder *ladder, wide limit, bool or_at) {
    float top = (float)ladder->count - 0.5f;
    wide position = clamp((limit - ladder->values[0]) * ladder->per_second, -0.5f, top);
    wide nearest = wide_round(position);
    if (!any_lane(wide_abs(position - nearest) <= ladder->slack))
        return nearest + as_flag(position > nearest);

    mask count = {0};
    for (size_t i = 0; i < ladder->count; i++)
        count -= or_at ? ladder->values[i] <= limit : ladder->values[i] < limit;
    return __builtin_convertvector(count, wide);
}

#endif
