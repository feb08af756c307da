// A pilot's style: the few numbers that set one way of flying apart from another.
#ifndef MODEL_FLOWN_PILOT_PARAMETERS_H
#define MODEL_FLOWN_PILOT_PARAMETERS_H

#include <stddef.h>

// scripts/fit/flown.py has the same list, with each trait's range.
enum {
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
};

// Those of a style that leans its jumps towards the gap. They are all 0 in any other.
enum {
    LEAN_DARING,    // the share of its torque that it counts on to stop the roof's turn
    LEAN_HOLD_CONE, // the cosine from the roof to the gap within which it holds the first jump
    LEAN_SPARE,     // the gap that it leaves to the second, in kicks
    LEAN_JUMP_BAR,  // the least gap along the roof for which it makes that jump, in kicks
    LEAN_PATIENCE,  // how long it waits for the roof to swing further round; 1 gains the most
    LEAN_TRAIT_COUNT,
};

#define NEVER 1000.0f // as BURN_BAR or AIR_JUMP_BAR, which no gap passes

typedef struct {
    // It is tried if a flight that kept clear, or one that touched the arena, fell short by less
    // than this many seconds of boost. For a style that never burns, what the first of those burnt
    // counts as short too, so it is tried even after an arrival.
    float after_miss, after_touch;
    float least_time; // s; it is not tried on a shorter flight
    float traits[TRAIT_COUNT], lean[LEAN_TRAIT_COUNT];
} PilotParameters;

typedef struct {
    const PilotParameters *styles;
    size_t count;
} PilotList;

#endif
