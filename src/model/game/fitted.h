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
FITTED SLIGHT_TURN = 0.301f;       // rad that cost none
FITTED SLIGHT_TURN_DELAY = 0.106f; // s/rad past that, at the least
FITTED FREE_TURN = 0.737f;         // rad that cost no more in a long flight
FITTED HALF_FREE_TIME = 0.69f;     // s of flight in which half of that is free
FITTED SHORT_TURN_DELAY = 0.296f;  // s/rad past that
FITTED LONG_TURN_DELAY = 0.18f;    // s/rad once the spin is at its cap
FITTED LONG_TURN_START = 0.0249f;  // s
FITTED TAKE_OFF_SWING = 0.0215f;   // rad more for any turn from a surface
FITTED TAKE_OFF_DELAY = 0.393f;    // share more, per s of hold that is left
FITTED THROTTLE_DELAY = 0.789f;    // share of it that the throttle loses

// The boost that it wastes.
FITTED SHORT_BURN_WASTE = 0.0358f; // s/rad
FITTED FULL_BURN_WASTE = 0.383f;   // s/rad more

// The speed cap.
FITTED CAP_LOSS = 6.01f;    // uu lost in the burn, per overspeed² / thrust
FITTED ARC_KEPT = 1.14f;    // share of the squared climb rate that flattening leaves
FITTED RUSH_GAIN = 0.0974f; // share of thrust · seconds² won by gathering speed first
FITTED CAP_DETOUR = 0.362f; // uu/s of extra thrust per uu/s of overspeed

// The arena.
FITTED PATH_CLEARANCE = 42.5f;   // uu between the car's centre and a surface that it passes
FITTED FLOOR_CLEARANCE = 61.7f;  // uu between it and the floor at the bottom of a dive
FITTED TARGET_CLEARANCE = 36.6f; // uu between a surface and a target with no tolerance
FITTED STANDOFF = 0.869f;        // share of the tolerance by which a target may lie nearer

// ---- Take-offs

FITTED ENGINE_TIME = 0.0336f;      // s for which the wheels drive after a jump
FITTED CAPPED_JUMP_SHARE = 0.642f; // of the jumps' speed that counts against the cap

// What the turn does to an upright take-off's jumps, in uu/s towards the gap.
FITTED BACK_TILT_SPEED = 60.3f; // for a gap straight behind
FITTED BANK_SPEED = 134.0f;     // for a gap to the side
FITTED BANK_LOSS = 26.5f;       // less for one that is above too
FITTED PITCH_SETBACK = 68.2f;   // lost to a gap ahead and above
FITTED PITCH_LOSS = 32.8f;      // lost to one straight above
FITTED OVERJUMP = 0.0233f;      // uu of extra lift that is worth taking, per uu of gap
FITTED MOST_TILT = 0.799f;      // share of the need that the tilt can close
FITTED MOST_SETBACK = 0.149f;   // and by which it can widen it

// When a leaning take-off's second jump comes, in s.
FITTED WHEELS_TIME = 0.0163f;    // before the car can turn
FITTED ROLL_LEAN_TIME = 0.234f;  // for a swing of 60° to the side
FITTED PITCH_LEAN_TIME = 0.148f; // more for one forwards or back
FITTED DOWN_LEAN_TIME = 0.251f;  // more for a gap straight below

// The s from that jump until the nose is on the gap.
FITTED LATE_TURN = 0.479f;   // for any gap
FITTED LATE_AHEAD = 0.0103f; // more for one ahead
FITTED LATE_BACK = 0.0663f;  // more for one behind
FITTED LATE_ASIDE = 0.019f;  // more for one to the side
FITTED LATE_ABOVE = 0.152f;  // less for one above

// What else it gains and loses.
FITTED HOLD_PITCH = 0.0954f;   // share of the hold's lift that tilts forwards or back
FITTED HOLD_BANK = 0.103f;     // and to the side
FITTED LEAN_OVERJUMP = 0.114f; // uu of extra lift that is worth taking, per uu of gap
FITTED EARLY_THROTTLE = 5.87f; // uu/s² towards a gap ahead, before the nose is on it
FITTED LEAN_COST = 0.922f;     // times the boost that its later burn should take
FITTED LEAN_RUSH = 0.175f;     // more for each time by which its window is shorter

// The shares of its speeds that count against the cap.
FITTED CAPPED_HOLD_SHARE = 0.551f; // of the first jump's
FITTED CAPPED_LEAN_LIFT = 0.667f;  // of the same, at the second jump
FITTED CAPPED_LEAN_SHARE = 1.25f;  // of what it then adds towards the gap
FITTED CAPPED_LEAN_TIME = 1.28f;   // and of the flight, for which that excess is lost

// ---- Under way

FITTED SPIN_LEAD = 0.296f;       // s for which a spin carries the car on
FITTED SPIN_SWING = 0.0426f;     // rad more for any turn, per (rad/s)² of pitch and yaw
FITTED ROLL_SWING = 0.00631f;    // rad more per rad/s of roll
FITTED JUMP_LEAD = 1.99f;        // share of the hold that is left for which a spin tilts the jumps
FITTED LEAP_LEAD = 0.308f;       // the same for a spin that a surface gave, which the car fights
FITTED TILTING_SECONDS = 0.103f; // of hold that must be left for the whole of the tilt
FITTED DODGE_SHARE = 1.35f;      // s that the burn loses per s of tumble that is left
FITTED DODGE_RECOVERY = 0.147f;  // s more
FITTED DODGE_CLEARANCE = 91.5f;  // uu over the floor that a tumbling car needs
FITTED DODGE_GRACE = 0.0573f;    // s; it needs none for less of a tumble
FITTED PITCH_LOCK_SWING = 3.3f;  // rad more for any turn, per s that the pitch stays locked

#endif
