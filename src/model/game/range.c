// A quick test that every feasible aerial of `game` passes, so that a sweep can skip the others.
#include "model/core/cells.h"
#include "model/world/car.h"

enum { F_DISTANCE = F_PRIVATE }; // uu that any path must cover

static void distance(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_DISTANCE,
            length(sub(get_vec(cells, F_CONTACT_X), get_vec(cells, F_CAR_X))) -
                get(cells, F_TOLERANCE));
}

static void in_range(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_IN_RANGE, as_flag(get(cells, F_DISTANCE) <= TOP_SPEED * get(cells, F_T)));
}

static const Stage stages[] = {
    {distance, 0, {XYZ(F_CAR_X), XYZ(F_CONTACT_X), F_TOLERANCE}, {F_DISTANCE}},
    {in_range, 0, {F_DISTANCE, F_T}, {F_IN_RANGE}},
};
const StageList PER_ISA(range_stages) = STAGE_LIST(stages);
