// What the jump button does: the first jump, the second, and the dodge.
#ifndef MODEL_WORLD_JUMPS_H
#define MODEL_WORLD_JUMPS_H

#include "model/world/footing.h"

#define JUMP_KICK (875.0f / 3)        // uu/s, from each press
#define JUMP_HOLD_ACCEL (4375.0f / 3) // uu/s², while the first jump is held
#define JUMP_EARLY_SHARE 0.62f        // of that, until the shortest hold is over
#define SHORTEST_HOLD_TICKS 3
#define LONGEST_HOLD_TICKS 24
#define SECOND_JUMP_TICKS 150 // after the first one ends
#define NO_DEADLINE 1e6f      // ticks, for a car that left its surface without jumping

#define DODGE_STICK 0.5f     // the least sum of the three sticks that makes a second jump a dodge
#define DODGE_KICK 500.0f    // uu/s
#define SIDE_DODGE_GAIN 0.9f // of that, more at top speed
#define BACK_DODGE_GAIN 1.5f
#define BACK_DODGE_SCALE (16.0f / 15)
#define DODGE_ROLL_TORQUE 260.0f // rad/s²
#define DODGE_PITCH_TORQUE 224.0f
#define DODGE_TICKS 79       // of that torque
#define PITCH_LOCK_TICKS 115 // from a dodge's start, in which the pitch stick does nothing
#define STALL_FROM_TICKS 18  // from here a dodge damps any fall, and until the next any rise too
#define STALL_UNTIL_TICKS 26
#define STALL_KEPT 0.65f // of the upward speed, each tick

// Whether a dodge's torque is at work.
INLINE mask dodging(const Car *car) {
    return (car->dodge_ticks > 0) & (car->dodge_ticks < DODGE_TICKS);
}

// Whether a press in the air would be a second jump or a dodge.
INLINE mask has_second_jump(const Car *car) {
    return car->second_jump_ticks > 1;
}

// The velocity that a dodge adds. It is level, whichever way the car leans.
INLINE Vec dodge_kick(const Car *car, wide forward, wide right) {
    wide speed = forward_speed(car), haste = wide_abs(speed) * (1 / TOP_SPEED);
    forward = only(wide_abs(forward) >= 0.1f, forward);
    right = only(wide_abs(right) >= 0.1f, right);
    mask backwards = (forward < 0) ^ (speed <= -100);
    forward *= pick(backwards, BACK_DODGE_SCALE * (1 + BACK_DODGE_GAIN * haste), splat(1));
    right *= 1 + SIDE_DODGE_GAIN * haste;
    Vec ahead = scale(flat_unit(car->axes.nose), splat(DODGE_KICK));
    return (Vec){forward * ahead.x - right * ahead.y, forward * ahead.y + right * ahead.x,
                 splat(0)};
}

// Kicks the car along the sticks' direction, and keeps that direction for the tumble.
INLINE void start_dodge(Car *car, const Controls *controls, mask starts) {
    Vec stick = {-controls->pitch, controls->yaw + controls->roll, splat(0)};
    mask aimed = (wide_abs(stick.x) >= 0.1f) | (wide_abs(stick.y) >= 0.1f);
    stick = scale(unit(stick), as_flag(aimed));
    car->velocity =
        vec_pick(starts, add(car->velocity, dodge_kick(car, stick.x, stick.y)), car->velocity);
    car->dodge_forward = pick(starts, stick.x, car->dodge_forward);
    car->dodge_right = pick(starts, stick.y, car->dodge_right);
}

// Ages a dodge, which for a while takes away most of the climb or the fall.
INLINE void carry_on_dodge(Car *car, mask starts, mask standing) {
    wide ticks = only(~standing & (starts | (car->dodge_ticks > 0)), car->dodge_ticks + 1);
    car->dodge_ticks = only(ticks < PITCH_LOCK_TICKS, ticks);
    mask stalls = (ticks >= STALL_FROM_TICKS) & (ticks < DODGE_TICKS) &
                  ((car->velocity.z < 0) | (ticks < STALL_UNTIL_TICKS));
    car->velocity.z = pick(stalls, STALL_KEPT * car->velocity.z, car->velocity.z);
}

// Acts on the jump button. It kicks the car at once, and returns the acceleration along the roof
// that holding the button adds during the tick.
INLINE wide use_jump(Car *car, const Controls *controls, const Footing *footing) {
    mask pressed = controls->jump & ~car->jump_down, early = car->hold_ticks < SHORTEST_HOLD_TICKS;
    mask first = pressed & footing->standing & (car->hold_ticks == 0);
    mask second = pressed & ~footing->standing & has_second_jump(car);
    mask holding = first | ((car->hold_ticks > 0) &
                            (early | (controls->jump & (car->hold_ticks < LONGEST_HOLD_TICKS))));
    car->hold_ticks = only(holding, car->hold_ticks + 1);
    car->jump_down = controls->jump;

    wide left = pick(on_ground(footing), splat(NO_DEADLINE), car->second_jump_ticks - 1);
    car->second_jump_ticks =
        only(~second, pick(holding, splat(SECOND_JUMP_TICKS), at_least(left, 0)));
    wide sticks = wide_abs(controls->pitch) + wide_abs(controls->yaw) + wide_abs(controls->roll);
    mask dodges = second & (sticks >= DODGE_STICK);
    if (any_lane(dodges))
        start_dodge(car, controls, dodges);
    car->velocity = add_scaled(car->velocity, car->axes.roof,
                               only(first | (second & ~dodges), splat(JUMP_KICK)));
    carry_on_dodge(car, dodges, footing->standing);
    return only(holding,
                pick(early, splat(JUMP_EARLY_SHARE * JUMP_HOLD_ACCEL), splat(JUMP_HOLD_ACCEL)));
}

#endif
