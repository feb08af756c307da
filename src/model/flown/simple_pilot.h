// The controller that most bots have: a double jump, a PD loop that points the nose at the
// gap, and boost while the two are nearly in line. It has one style, and ignores the arena and the
// speed cap. Its numbers are round and typical, and were not fitted.
#ifndef MODEL_FLOWN_SIMPLE_PILOT_H
#define MODEL_FLOWN_SIMPLE_PILOT_H

#include "model/flown/pilot.h"

#define SIMPLE_STICK_PER_RAD 4.0f
#define SIMPLE_STICK_PER_SPIN 1.0f // against each rad/s
#define SIMPLE_CONE_COSINE 0.9553f // of 0.3 rad

// Holds the first jump for as long as it pushes, and makes the second as soon as it can, unless
// they would overshoot a `climb` of so many uu. Returns how far those still to come will carry the
// car.
INLINE wide double_jump(const Pilot *pilot, const Car *car, const Footing *footing, wide time_left,
                        wide climb, Presses *presses) {
    mask starting = about_to_jump(pilot, car, footing);
    mask jumping = car->hold_ticks > 0;
    wide lift = only(starting, JUMP_KICK * time_left);
    wide hold_time = only((starting | jumping) & (climb > lift),
                          wide_min((LONGEST_HOLD_TICKS - car->hold_ticks) * TICK, time_left));
    lift += wide_min(JUMP_HOLD_ACCEL * hold_time * (time_left - 0.5f * hold_time),
                     at_least(climb - lift, 0));

    wide kick = JUMP_KICK * (time_left - hold_time);
    mask again = (may_air_jump(pilot, car) | (starting & pilot->may_jump_again)) &
                 (climb - lift > 0.5f * kick);
    *presses = (Presses){starting | (hold_time > 0),
                         again & ~(car->jump_down | footing->touching | jumping)};
    return lift + only(again, kick);
}

// The stick of a plain proportional and derivative controller.
INLINE wide pd_stick(wide angle, wide spin) {
    return clamp(SIMPLE_STICK_PER_RAD * angle - SIMPLE_STICK_PER_SPIN * spin, -1, 1);
}

// Turns the nose to a direction in the body frame, and only damps the roll.
INLINE void point_at(Vec direction, const Pilot *pilot, const Car *car, mask neutral,
                     Controls *controls) {
    wide right = direction.y, up = direction.z + NUDGE;
    wide aside = at_least(wide_sqrt(right * right + up * up), TINY);
    wide per_uu = wide_angle(aside, direction.x) / aside;
    wide roll = ROLL_SETTLING * car->spin.x +
                only(pilot->ticks > LONG_FLIGHT_TICKS, splat(LONG_FLIGHT_ROLL));
    controls->pitch = only(~neutral, pd_stick(up * per_uu, -car->spin.y));
    controls->yaw = only(~neutral, pd_stick(right * per_uu, car->spin.z));
    controls->roll = only(~neutral, clamp(roll, -1, 1));
}

// The simple pilot's controls. Of `pilot` it reads only the clock and the jumps that it may use.
INLINE Controls fly_simply(const Pilot *pilot, Vec target, const Car *car, const Mutators *mutators,
                           const Footing *footing, wide tick) {
    wide time_left = at_least(pilot->ticks - tick, 1) * TICK;
    Vec in_world = free_fall_gap(car, mutators, target, time_left);
    Vec gap = to_body(&car->axes, in_world);
    Presses presses;
    gap.z -= double_jump(pilot, car, footing, time_left, wide_max(in_world.z, gap.z), &presses);

    // A burn cannot be cut short, so none starts that would overshoot. The throttle does the rest.
    mask burns = (gap.x > SIMPLE_CONE_COSINE * length(gap)) &
                 (gap.x > shortest_burn(mutators, time_left)) & (tick >= pilot->boost_from);
    Controls controls = {.jump = presses.first | presses.second,
                         .boost = (burns | must_burn(car)) & (car->tank > 0)};
    controls.throttle = only(~controls.boost, throttle_for(gap.x, time_left, footing));
    // With any stick held, the second jump would be a dodge.
    point_at(gap, pilot, car, presses.second, &controls);
    return controls;
}

#endif
