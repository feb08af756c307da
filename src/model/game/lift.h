// What jumping adds to free fall, along the roof, in closed form.
#ifndef MODEL_GAME_LIFT_H
#define MODEL_GAME_LIFT_H

#include "model/world/step.h"

#define HELD_JUMP_SPEED 564.2f // uu/s from a first jump that is held to the end
// The first jump's kick, less what its weak start and the pull of the surface take.
#define HOP_SPEED (HELD_JUMP_SPEED - JUMP_HOLD_ACCEL * LONGEST_HOLD_TICKS * TICK)

// The uu that a kick of `hop` and a hold of so many seconds have added, `time` after they start.
INLINE wide jump_lift(wide hop, wide hold, wide time) {
    hold = wide_min(hold, time);
    return hop * time + JUMP_HOLD_ACCEL * hold * (time - 0.5f * (hold - TICK));
}

#endif
