// The `game` model's fitted constants. scripts/fit/game.py rewrites the values.
#ifndef MODEL_GAME_FITTED_H
#define MODEL_GAME_FITTED_H

// The fit sets them in a build of its own, where they are exported variables.
#ifdef RLREACH_FITTING
#define FITTED __attribute__((weak, visibility("default"))) float
#else
#define FITTED static const float
#endif

// ---- Aerials

// The delay that a turn costs.
FITTED FREE_TURN = 0.728f;        // rad that cost none in a long flight
FITTED HALF_FREE_TIME = 0.527f;   // s of flight in which half of that is free
FITTED SHORT_TURN_DELAY = 0.311f; // s/rad past that
FITTED LONG_TURN_DELAY = 0.176f;  // s/rad once the spin is at its cap
FITTED LONG_TURN_START = 0.0258f; // s
FITTED TAKE_OFF_DELAY = 1.12f;    // times as long from the ground

// The boost that it wastes.
FITTED SHORT_BURN_WASTE = 0.0218f; // s/rad
FITTED FULL_BURN_WASTE = 0.347f;   // s/rad more

// What it does to a jump, in uu/s towards the gap.
FITTED LEAN_SPEED = 43.0f;    // for a gap straight behind
FITTED BANK_SPEED = 137.0f;   // for a gap to the side
FITTED PITCH_SETBACK = 78.3f; // lost to a gap ahead and above
FITTED PITCH_LOSS = 23.2f;    // lost to one straight above
FITTED OVERJUMP = 0.0492f;    // uu of extra lift that is worth taking, per uu of gap

// The speed cap.
FITTED CAPPED_JUMP_SHARE = 0.787f; // of a jump's speed that counts against it
FITTED CAP_LOSS = 5.06f;           // uu lost in the burn, per overspeed² / thrust
FITTED ARC_KEPT = 1.12f;           // share of the squared climb rate that flattening leaves
FITTED RUSH_GAIN = 0.109f;         // share of thrust · seconds² won by gathering speed first
FITTED CAP_DETOUR = 0.626f;        // uu/s of extra thrust per uu/s of overspeed

// The arena.
FITTED PATH_CLEARANCE = 48.7f;   // uu between the car's centre and a surface that it passes
FITTED TARGET_CLEARANCE = 42.9f; // uu between a surface and a target with no tolerance
FITTED STANDOFF = 0.744f;        // share of the tolerance by which a target may lie nearer

#endif
