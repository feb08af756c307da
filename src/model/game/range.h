// The test of an aerial that the top speed alone decides.
#ifndef MODEL_GAME_RANGE_H
#define MODEL_GAME_RANGE_H

#include "model/core/cells.h"
#include "model/world/constants.h"

// Whether F_BEELINE is too long for F_T.
INLINE mask is_out_of_range(Cells cells) {
    return get(cells, F_BEELINE) > TOP_SPEED * get(cells, F_T);
}

#endif
