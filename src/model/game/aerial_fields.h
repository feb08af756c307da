// What the stages of `game`'s aerial hand to each other.
#ifndef MODEL_GAME_AERIAL_FIELDS_H
#define MODEL_GAME_AERIAL_FIELDS_H

#include "model/core/cells.h"

// clang-format off
enum {
    // From the lead-in. Its times count from F_READY.
    F_READY = F_PRIVATE,                // s until the car obeys new controls
    F_START_X, F_START_Y, F_START_Z,    // a place and a velocity now, from which free fall leads
    F_START_VX, F_START_VY, F_START_VZ, // where all that is under way does
    F_UP_X, F_UP_Y, F_UP_Z,             // the direction of the jumps
    F_LED_NOSE_X, F_LED_NOSE_Y, F_LED_NOSE_Z, // the axes to which the spin is carrying the car
    F_LED_RIGHT_X, F_LED_RIGHT_Y, F_LED_RIGHT_Z,
    F_LED_ROOF_X, F_LED_ROOF_Y, F_LED_ROOF_Z,
    F_EXTRA_SWING,                 // rad that every turn seems longer, for the spin to be stopped
    F_LEAST_DELAY,                 // s before a burn can be aimed, whatever the turn
    F_DOUBT, // uu/s by which a take-off from a wall or a ramp may be out
    F_HOP,                         // uu/s that a first jump gives unheld; 0 unless one starts now
    F_LEAST_HOLD, F_MOST_HOLD,     // s for which the first jump must and may yet be held
    F_SECOND_FROM, F_SECOND_UNTIL, // s; it is too late for a second jump if they are out of order
    F_STALL_FROM, F_STALL_UNTIL,   // s between which a dodge holds the car at one height
    F_ENGINE_SPEED,                // uu/s that the wheels can add before they leave
    F_SECONDS_SPENT,               // s of boost that the car cannot help burning
    F_NEAR_CAP,                    // 1 if the jumps could take the car past its top speed
    F_NEAR_SURFACE,                // 1 if it could meet the arena before it has turned
    F_STUCK,                       // 1 if no aerial can start here

    F_FALL_X, F_FALL_Y, F_FALL_Z, // where the car is at T if it neither jumps nor burns
    F_FLIGHT_TIME,                // s from F_READY to T
    F_LEEWAY, // uu of the tolerance that the doubt leaves
    F_FREE_TURN,                  // rad that cost no delay
    F_TILT_PER_LIFT,              // s/uu; 0 unless a first jump can still be tilted
    // The members of Lifts, of Gap, and of the Path whose burn starts as soon as it can.
    F_LEAST_LIFT, F_HELD_LIFT, F_LIFT_HOLE, F_MOST_LIFT, F_SPEED_PER_LIFT, F_SPEED_PER_HELD_LIFT,
    F_LIFT, F_LEANT, F_SWING, F_NEED,
    F_DIRECT_SECONDS, F_FLATTENED_SECONDS, F_PATH_FAULTS,

    F_SHUT_OUT,     // 1 if no aerial can start, or none can end at the contact point
    F_TANK,         // s for which the tank gives thrust
    F_SECONDS_PAID, // s of boost that the aerial burns, waste and detours included
};
// clang-format on

#endif
