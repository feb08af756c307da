// A pilot's style: the few numbers that set one way of flying apart from another.
#ifndef MODEL_STYLE_H
#define MODEL_STYLE_H

#include <stddef.h>

typedef enum {
    CONE_AT_EASE,
    CONE_AT_LIMIT,
    TURN_DARING,
    TURN_LEAD,
    ROLL_GAIN,
    BANK_GAIN,
    THROTTLE_TRUST,
    TOLERANCE_USE,
    HOLD_BIAS,
    AIR_JUMP_BAR,
    AIR_JUMP_DELAY,
    CLIMB,
    LOFT,
    PACE,
    HEADROOM,
    BURN_BAR,
    TRAIT_COUNT,
} Trait;

typedef struct {
    float after_miss, after_touch;
    float traits[TRAIT_COUNT];
} Style;

typedef struct {
    const Style *styles;
    size_t count;
} Roster;

#endif
