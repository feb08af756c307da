// What jumping adds to free fall, along the roof, in closed form.
#ifndef MODEL_GAME_LIFT_H
#define MODEL_GAME_LIFT_H

#include "model/world/step.h"

#define HELD_JUMP_SPEED 564.2f // uu/s from a first jump that is held to the end
#define HELD_JUMP_SECONDS (LONGEST_HOLD_TICKS * TICK)
#define SECOND_PRESS (HELD_JUMP_SECONDS + TICK) // s
#define SHORT_HOP_SPEED 309.0f                  // uu/s from one that is let go at once

// The uu that a fully held first jump has added, `time` after its press.
INLINE wide first_jump_lift(wide time) {
    wide held = clamp(time, 0, HELD_JUMP_SECONDS), after = at_least(time - HELD_JUMP_SECONDS, 0);
    float half_accel = 0.5f * (HELD_JUMP_SPEED - JUMP_KICK) / HELD_JUMP_SECONDS;
    return held * (JUMP_KICK + half_accel * held) + HELD_JUMP_SPEED * after;
}

// The uu that a second jump has added by then, if it follows as soon as the first is let go.
INLINE wide second_jump_lift(wide time) {
    return JUMP_KICK * at_least(time - SECOND_PRESS, 0);
}

#endif
