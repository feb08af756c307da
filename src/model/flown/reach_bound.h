// A bound that rules a target out whatever the pilot's style, so that it need not be flown.
//
// Compare any flight with one that takes off in the same way and then falls freely. The speed cap
// never moves two velocities further apart, so they differ by at most the thrust so far.
#ifndef MODEL_FLOWN_REACH_BOUND_H
#define MODEL_FLOWN_REACH_BOUND_H

#include "model/flown/flight.h"

#define TAKE_OFF_TIME (TAKE_OFF_TICKS * TICK)
#define FIRST_JUMP_SPEED (JUMP_KICK + JUMP_HOLD_ACCEL * LONGEST_HOLD_TICKS * TICK)
#define SPRING_SPEED 100.0f // uu/s from springs that start fully squeezed
#define TILT_SPEED 100.0f   // uu/s that a held jump can be turned aside, by a car that had no spin
#define SPIN_LEVER 90.0f    // uu/s more for each rad/s of spin, through the jump and the tyres
#define ROUNDING_UU 1.0f

// The most velocity that a take-off adds along each of the car's axes: forwards, to either side,
// and up. Only a car that is reversing brakes.
INLINE Vec take_off_limits(const Car *car, mask grounded) {
    Vec velocity = to_body(&car->axes, car->velocity);
    wide drive = pick(velocity.x < 0, splat(BRAKE_ACCEL), splat(ENGINE_ACCEL));
    return (Vec){only(grounded, drive * TAKE_OFF_TIME), only(grounded, wide_abs(velocity.y)),
                 only(grounded, FIRST_JUMP_SPEED + SPRING_SPEED + wide_abs(velocity.z))};
}

// How far the speed cap can move the end of a free fall that follows any such take-off.
INLINE wide cap_allowance(const Car *car, Vec limits, wide gravity, wide time) {
    const Axes *axes = &car->axes;
    wide level =
        flat_length(car->velocity) + limits.x + limits.y + limits.z * flat_length(axes->roof);
    // "Falling" is along gravity, whichever way that points.
    wide down = pick(gravity < 0, splat(-1), splat(1)), jump = down * limits.z * axes->roof.z;
    wide doubt = limits.x * wide_abs(axes->nose.z) + limits.y * wide_abs(axes->right.z);
    wide most_falling = down * car->velocity.z + at_least(jump, 0) + doubt;
    wide least_falling = down * car->velocity.z + at_most(jump, 0) - doubt;
    wide upright = wide_max(most_falling, -least_falling);
    wide excess = at_least(wide_sqrt(level * level + upright * upright) - TOP_SPEED, 0);

    // Once at the cap, it trims no more than gravity adds.
    wide pull = at_least(wide_abs(gravity), 1);
    wide capped_fall = wide_sqrt(at_least(TOP_SPEED * TOP_SPEED - level * level, 0));
    wide free_time = only(excess == 0, (capped_fall - most_falling) / pull);
    return excess * time + pull * displacement_per_accel(at_least(time + TICK - free_time, 0));
}

// How far boost and throttle can move the car.
INLINE wide thrust_reach(const Flight *flight, wide time) {
    wide window = at_least(time - flight->pilot.boost_from * TICK, 0);
    // The last tick of a tank is a whole one.
    wide tank = only(flight->car.tank > 0, burn_limit(&flight->car, &flight->mutators) + 2 * TICK);
    wide burn = wide_min(tank, window);
    return at_least(flight->mutators.boost_accel - AIR_THROTTLE_ACCEL, 0) * burn *
               (window - 0.5f * (burn - TICK)) +
           AIR_THROTTLE_ACCEL * displacement_per_accel(time);
}

// How far outside [low, high] a value is.
INLINE wide beyond(wide value, wide low, wide high) {
    return at_least(wide_max(low - value, value - high), 0);
}

// Whether no flight can arrive. `flight` is as prepare_flight leaves it. The top speed alone bounds
// an `unusual` start: one on a ramp, with a delay, or with a jump, dodge or burn under way.
INLINE mask beyond_reach_bound(const Flight *flight, mask grounded, wide jumps, mask unusual) {
    const Car *car = &flight->car;
    const Mutators *mutators = &flight->mutators;
    wide time = flight->pilot.ticks * TICK, slack = flight->tolerance + ROUNDING_UU;
    Vec limits = take_off_limits(car, grounded), most = scale(limits, time);
    wide kicks = only(jumps > 0, splat(JUMP_KICK)) +
                 only(grounded, TILT_SPEED + SPIN_LEVER * length(car->spin));

    Vec gap = to_body(&car->axes, free_fall_gap(car, mutators, flight->target, time));
    Vec left = {beyond(gap.x, splat(0), most.x), beyond(gap.y, -most.y, most.y),
                beyond(gap.z, splat(0), most.z)};
    wide reach = thrust_reach(flight, time) + kicks * time +
                 cap_allowance(car, limits, mutators->gravity, time);

    // The car moves before its speed is capped, so each tick's gain carries it a little further.
    wide accel = mutators->boost_accel + AIR_THROTTLE_ACCEL + wide_abs(mutators->gravity);
    wide gains = accel * time + length(car->velocity) + length(limits) + kicks;
    wide range = TOP_SPEED * time + gains * TICK;
    return (~unusual & (length(left) > reach + slack)) |
           (length(sub(flight->target, car->position)) > range + slack);
}

#endif
