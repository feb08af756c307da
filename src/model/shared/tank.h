// How long the boost lasts.
#ifndef MODEL_SHARED_TANK_H
#define MODEL_SHARED_TANK_H

#include "model/core/wide.h"

// The seconds for which this much boost burns, which are infinite if it never drains.
INLINE wide tank_seconds(wide boost, wide drain) {
    return pick(drain > 0, boost / drain, splat(INFINITY));
}

#endif
