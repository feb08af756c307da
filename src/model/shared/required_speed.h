// The stage behind `required_speed`. A model lists it after the stage that measures its drive.
#ifndef MODEL_SHARED_REQUIRED_SPEED_H
#define MODEL_SHARED_REQUIRED_SPEED_H

#include "model/core/cells.h"

// The mean speed that covers the path by T.
static inline void required_speed(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide T = get(cells, F_T);
        put(cells, F_REQUIRED_SPEED, pick(T > 0, get(cells, F_PATH_LENGTH) / T, splat(INFINITY)));
    }
}

// clang-format off
#define REQUIRED_SPEED_STAGE {required_speed, 0, {F_PATH_LENGTH, F_T}, {F_REQUIRED_SPEED}}
// clang-format on

#endif
