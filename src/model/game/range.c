// A quick test that every feasible aerial of `game` passes, so that a sweep can skip the others.
#include "model/game/range.h"

static void in_range(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_IN_RANGE, as_flag(~is_out_of_range(cells)));
}

static const Stage stages[] = {{in_range, 0, {F_BEELINE, F_T}, {F_IN_RANGE}}};
const StageList PER_ISA(range_stages) = STAGE_LIST(stages);
