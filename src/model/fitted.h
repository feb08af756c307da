// The `game` model's fitted constants. scripts/fit_game.py rewrites the values, and docs/game.md
// says how each is used.
#ifndef MODEL_FITTED_H
#define MODEL_FITTED_H

// The fit sets them in a build of its own, where they are exported variables.
#ifdef RLREACH_FITTING
#define FITTED __attribute__((weak, visibility("default"))) float
#else
#define FITTED static const float
#endif

// ---- Aerials
FITTED FREE_TURN = 0.46f;        // rad that cost no delay, since the car boosts as it turns
FITTED SHORT_TURN_DELAY = 0.29f; // s/rad past that
FITTED LONG_TURN_DELAY = 0.157f; // s/rad at the spin cap
FITTED LONG_TURN_START = 0.065f; // s
FITTED TURN_WASTE = 0.12f;       // s of a full burn that a turn spends off line
FITTED ROLL_GAIN = 119.0f;       // uu/s of jump that rolling tips towards a gap to the side
FITTED PITCH_SETBACK = 64.0f;    // uu/s that pitching up tips backwards
FITTED PITCH_LOSS = 49.0f;       // uu/s that it takes from the climb
FITTED CAP_LOSS = 1.1f;          // share of overspeed² / thrust that the speed cap costs
FITTED CAR_CLEARANCE = 30.0f;    // uu that a flying car's centre keeps from a surface

// ---- Drives
FITTED STEER_LAG = 0.12f;          // s before the path starts to bend
FITTED GRIP = 1.11f;               // share of the tightest curvature that a turn holds
FITTED TURN_DRAG = 0.162f;         // share of its speed that a turning car loses per s
FITTED BRAKING_SPIN = 2.02f;       // rad/s while braking into a turn
FITTED U_TURN_SPEED = 698.0f;      // uu/s to brake to for a target straight behind
FITTED BRAKE_RELIEF = 232.0f;      // uu/s more for each rad that it lies further forward
FITTED EXIT_BOOST = 0.677f;        // s before a tight turn's end at which boost comes on
FITTED BOOST_RESERVE = 0.675f;     // s of boost that such a turn leaves for the straight
FITTED FAST_FINISH = 0.979f;       // share of the arrival speed that a last turn is taken at
FITTED FAST_FINISH_LOSS = 0.0324f; // s/rad
FITTED SLOW_FINISH = 543.0f;       // uu/s in a last turn that the car brakes for
FITTED SLOW_FINISH_LOSS = 0.267f;  // s/rad
FITTED FINISH_BRAKING = 1.01f;     // share of the time that braking in a line would lose

#endif
