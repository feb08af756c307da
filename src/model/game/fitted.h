// The `game` model's fitted constants. scripts/fit/game.py rewrites the values.
#ifndef MODEL_GAME_FITTED_H
#define MODEL_GAME_FITTED_H

#include "model/core/fitting.h"

#define FITTED SET_BY_FIT float

// ---- Aerials

// The delay that a turn costs.
FITTED SLIGHT_TURN = 0.349f;       // rad that cost none
FITTED SLIGHT_TURN_DELAY = 0.125f; // s/rad past that, at the least
FITTED FREE_TURN = 0.749f;         // rad that cost no more in a long flight
FITTED HALF_FREE_TIME = 0.67f;     // s of flight in which half of that is free
FITTED SHORT_TURN_DELAY = 0.304f;  // s/rad past that
FITTED LONG_TURN_DELAY = 0.18f;    // s/rad once the spin is at its cap
FITTED LONG_TURN_START = 0.0252f;  // s
FITTED TAKE_OFF_SWING = 0.0231f;   // rad more for any turn from a surface
FITTED TAKE_OFF_DELAY = 0.383f;    // share more, per s of hold that is left
FITTED THROTTLE_DELAY = 0.784f;    // share of it that the throttle loses

// The boost that it wastes.
FITTED SHORT_BURN_WASTE = 0.0298f; // s/rad
FITTED FULL_BURN_WASTE = 0.329f;   // s/rad more

// The speed cap.
FITTED CAP_LOSS = 4.37f;    // uu lost in the burn, per overspeed² / thrust
FITTED ARC_KEPT = 1.11f;    // share of the squared climb rate that flattening leaves
FITTED RUSH_GAIN = 0.111f;  // share of thrust · seconds² won by gathering speed first
FITTED CAP_DETOUR = 0.398f; // uu/s of extra thrust per uu/s of overspeed

// The arena.
FITTED PATH_CLEARANCE = 41.2f;   // uu between the car's centre and a surface that it passes
FITTED FLOOR_CLEARANCE = 40.8f;  // uu between it and the floor at the bottom of a dive
FITTED TARGET_CLEARANCE = 47.2f; // uu between a surface and a target with no tolerance
FITTED STANDOFF = 0.98f;         // share of the tolerance by which a target may lie nearer

// ---- Take-offs

FITTED ENGINE_TIME = 0.0236f;      // s for which the wheels drive after a jump
FITTED CAPPED_JUMP_SHARE = 0.617f; // of the jumps' speed that counts against the cap

// What the turn does to an upright take-off's jumps, in uu/s towards the gap.
FITTED BACK_TILT_SPEED = 61.3f; // for a gap straight behind
FITTED BANK_SPEED = 136.0f;     // for a gap to the side
FITTED BANK_LOSS = 27.0f;       // less for one that is above too
FITTED PITCH_SETBACK = 80.0f;   // lost to a gap ahead and above
FITTED PITCH_LOSS = 29.1f;      // lost to one straight above
FITTED OVERJUMP = 0.0283f;      // uu of extra lift that is worth taking, per uu of gap
FITTED MOST_TILT = 0.969f;      // share of the need that the tilt can close
FITTED MOST_SETBACK = 0.147f;   // and by which it can widen it

// When a leaning take-off's second jump comes, in s.
FITTED WHEELS_TIME = 0.0178f;    // before the car can turn
FITTED ROLL_LEAN_TIME = 0.237f;  // for a swing of 60° to the side
FITTED PITCH_LEAN_TIME = 0.149f; // more for one forwards or back
FITTED DOWN_LEAN_TIME = 0.178f;  // more for a gap straight below

// The s from that jump until the nose is on the gap.
FITTED LATE_TURN = 0.43f;    // for any gap
FITTED LATE_AHEAD = 0.0104f; // more for one ahead
FITTED LATE_BACK = 0.0801f;  // more for one behind
FITTED LATE_ASIDE = 0.0197f; // more for one to the side
FITTED LATE_ABOVE = 0.117f;  // less for one above

// What else it gains and loses.
FITTED HOLD_PITCH = 0.116f;    // share of the hold's lift that tilts forwards or back
FITTED HOLD_BANK = 0.102f;     // and to the side
FITTED LEAN_OVERJUMP = 0.147f; // uu of extra lift that is worth taking, per uu of gap
FITTED EARLY_THROTTLE = 8.39f; // uu/s² towards a gap ahead, before the nose is on it
FITTED LEAN_COST = 0.948f;     // times the boost that its later burn should take
FITTED LEAN_RUSH = 0.183f;     // more for each time by which its window is shorter

// The shares of its speeds that count against the cap.
FITTED CAPPED_HOLD_SHARE = 0.653f; // of the first jump's
FITTED CAPPED_LEAN_LIFT = 0.532f;  // of the same, at the second jump
FITTED CAPPED_LEAN_SHARE = 1.26f;  // of what it then adds towards the gap
FITTED CAPPED_LEAN_TIME = 1.57f;   // and of the flight, for which that excess is lost

// ---- Near the floor

// The turn, in steps.
FITTED SWING_ACCEL = 20.3f;    // rad/s²
FITTED SWING_DARING = 7.2f;    // rad/s at most, times the root of the angle that is left
FITTED SWING_SETTLING = 6.66f; // rad/s at most, per rad that is left

// How far the pilot aims up, as shares of gravity's drop.
FITTED FLOOR_BEND = 0.779f;
FITTED EASY_FLOOR_BEND = 0.123f; // more, with time to spare

// The cosine to the gap within which it burns.
FITTED EASY_FLOOR_CONE = 3.15f; // with time to spare
FITTED FLOOR_HASTE = 0.981f;    // less, always
FITTED RISING_HASTE = 0.644f;   // less, for a nose that points up
FITTED CONE_EDGE = 1.83f;       // share of the thrust, per unit of cosine inside the cone

// The room that the hull needs.
FITTED HULL_MARGIN = 6.32f;       // uu
FITTED RAMP_MARGIN = 13.7f;       // four times the uu more, halfway up a ramp
FITTED CAPPED_DOUBT = 0.3f;       // uu more per s of flight, per uu/s of the speed cap's detour
FITTED MOST_CAPPED_DOUBT = 21.9f; // uu more per s for that, at most
FITTED PRESSED_DOUBT = 32.5f;     // uu more per s, with no time to spare
FITTED TAIL_LEEWAY = 5.1f;        // uu less, for a nose that points up

// ---- Near a wall or the ceiling

FITTED EASY_CEILING_BEND = 0.42f; // share of gravity's drop by which it aims down, given time
FITTED EASY_CONE = 0.791f;        // cosine to the gap within which it then burns
FITTED EASY_SHYNESS = 0.872f;     // more, for a nose that points at the surface
FITTED EVASION = 8.84f;           // uu less room that the hull needs, per s of flight

// The thrust that it holds back under the ceiling.
FITTED HOVER_SPEED = 41.1f;     // uu/s at which it may climb all the same
FITTED LEVEL_SHYNESS = 0.385f;  // sine by which a nose that points up seems steeper
FITTED SURE_REACH = 1.05f;      // share of a burn from now to T that it can count on
FITTED FORGONE_WEIGHT = 0.848f; // uu of that which are lost, per uu that it holds back
FITTED FORGONE_GRACE = 254.0f;  // uu that it can always spare

// ---- Under way

FITTED SPIN_LEAD = 0.248f;        // s for which a spin carries the car on
FITTED SPIN_SWING = 0.0255f;      // rad more for any turn, per (rad/s)² of pitch and yaw
FITTED ROLL_SWING = 0.00251f;     // rad more per rad/s of roll
FITTED JUMP_LEAD = 2.15f;         // share of the hold that is left for which a spin tilts the jumps
FITTED LEAP_LEAD = 0.143f;        // the same for a spin that a surface gave, which the car fights
FITTED WALL_DOUBT = 9.81f;        // uu/s by which a take-off from a wall or the ceiling may be out
FITTED CURVE_DOUBT = 3.85f;       // more, per (rad/s)² at which a ramp pitches the car
FITTED TILTING_SECONDS = 0.0792f; // of hold that must be left for the whole of the tilt
FITTED DODGE_SHARE = 1.29f;       // s that the burn loses per s of tumble that is left
FITTED DODGE_RECOVERY = 0.117f;   // s more
FITTED DODGE_CLEARANCE = 86.1f;   // uu over the floor that a tumbling car needs
FITTED DODGE_GRACE = 0.0449f;     // s; it needs none for less of a tumble
FITTED PITCH_LOCK_SWING = 3.94f;  // rad more for any turn, per s that the pitch stays locked

#endif
