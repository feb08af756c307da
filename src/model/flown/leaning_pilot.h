// The take-off of a style that leans: it turns the roof towards the gap, and not the nose, so that
// its jumps carry it there. After the last jump it flies as any other style does.
#ifndef MODEL_FLOWN_LEANING_PILOT_H
#define MODEL_FLOWN_LEANING_PILOT_H

#include "model/flown/pilot.h"

#define LAST_PRESS_TICKS                                                                           \
    (LAST_CHANCE_TICKS + 1) // left of the second jump, when it can wait no more

// Whether the style leans, and still has a jump to lean.
INLINE mask is_leaning(const Pilot *pilot, const wide lean[], const Car *car,
                       const Footing *footing) {
    return (lean[LEAN_DARING] > 0) &
           (about_to_jump(pilot, car, footing) | (car->hold_ticks > 0) | may_air_jump(pilot, car));
}

// Whether to make the second jump now. Waiting shortens its `kick`, which pays while it would
// overshoot, or while the roof is swinging round to the gap fast enough.
INLINE mask second_jump_is_due(const wide lean[], const Car *car, Vec gap, wide kick) {
    wide swing = at_least(car->spin.y * gap.x - car->spin.x * gap.y, 0);
    wide bar = lean[LEAN_JUMP_BAR] + lean[LEAN_PATIENCE] * swing * (1 / JUMP_KICK);
    return gap.z > kick * pick(car->second_jump_ticks > LAST_PRESS_TICKS, bar, splat(0.5f));
}

// The controls while is_leaning holds.
INLINE Controls lean_to_aim(const Pilot *pilot, const wide lean[], const Car *car,
                            const Mutators *mutators, const Footing *footing, wide tick) {
    wide time_left = at_least(pilot->ticks - tick, 1) * TICK, kick = JUMP_KICK * time_left;
    mask starting = about_to_jump(pilot, car, footing), jumping = car->hold_ticks > 0;
    Vec gap = to_body(&car->axes, styled_gap(pilot, car, mutators, time_left));
    gap.z -= only(starting, kick);

    // The first jump is held until the second can close what is left.
    wide distance = length(gap), spare = only(pilot->may_jump_again, lean[LEAN_SPARE] * kick);
    mask holds = jumping & (car->hold_ticks < LONGEST_HOLD_TICKS) & (distance > spare) &
                 (gap.z > lean[LEAN_HOLD_CONE] * distance);
    mask again = may_air_jump(pilot, car) & ~(car->jump_down | footing->touching | jumping) &
                 second_jump_is_due(lean, car, gap, kick);

    wide aside = flat_length(gap);
    wide per_uu = wide_angle(aside, gap.z) / at_least(aside, NUDGE), daring = lean[LEAN_DARING];
    return (Controls){
        .throttle = throttle_for(gap.x, time_left, footing),
        .pitch = only(~again, stick_for(-gap.x * per_uu, -car->spin.y, daring, PITCH_TORQUE)),
        .roll = only(~again, stick_for(gap.y * per_uu, -car->spin.x, daring, ROLL_TORQUE)),
        .jump = starting | holds | again,
        .boost = must_burn(car) & (car->tank > 0)};
}

#endif
