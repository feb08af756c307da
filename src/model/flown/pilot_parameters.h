// A pilot's style: the few numbers that set one way of flying apart from another.
#ifndef MODEL_FLOWN_PILOT_PARAMETERS_H
#define MODEL_FLOWN_PILOT_PARAMETERS_H

#include <stddef.h>

// scripts/fit/flown.py has the same list, with each trait's range.
typedef enum {
    // The cosine to the gap within which it burns: with time to spare, and with none.
    CONE_AT_EASE,
    CONE_AT_LIMIT,
    // The share of its torque that it counts on to stop a turn, and more when it is pressed.
    TURN_DARING,
    TURN_LEAD,
    ROLL_GAIN, // roll per radian of turn, to share the turn between pitch and yaw
    BANK_GAIN, // and to lean a jump towards the target
    // The shares of the throttle's reach and of the tolerance that it counts on to save boost.
    THROTTLE_TRUST,
    TOLERANCE_USE,
    BURN_BAR, // the least gap that starts a burn, in shortest burns
    // The least gap along the roof for which it holds the first jump, and makes another, in kicks.
    HOLD_BAR,
    AIR_JUMP_BAR,
    // It aims off, as if gravity were stronger by these shares: throughout, and early on.
    LOFT,
    EARLY_LOFT,
    EARLY_CLIMB, // the share by which it overstates the gap's height early on
    CAP_CARE,    // how much it allows for the speed cap
    HEADROOM,    // uu below the ceiling at which a climb must top out
    HORIZON,     // the most seconds that it plans ahead; with few, it gets there early and hovers
    TRAIT_COUNT,
} Trait;

typedef struct {
    // It is tried if a flight that kept clear, or one that touched the arena, fell short by less
    // than this many seconds of boost.
    float after_miss, after_touch;
    float least_time; // s; it is not tried on a shorter flight
    float traits[TRAIT_COUNT];
} PilotParameters;

typedef struct {
    const PilotParameters *styles;
    size_t count;
} PilotList;

#endif
