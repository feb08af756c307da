// A bound that rules a target out whatever the controls, so that it need not be flown.
//
// Compare any flight with a reference that takes off in the same way and then falls freely. The
// speed cap never moves two velocities further apart, so they differ by at most the thrust so far.
#ifndef MODEL_HOPELESS_H
#define MODEL_HOPELESS_H

#include "model/flight.h"

#define TAKE_OFF_TIME (TAKE_OFF_TICKS * TICK)
#define FIRST_JUMP_SPEED (JUMP_KICK + JUMP_HOLD_ACCEL * LONGEST_HOLD_TICKS * TICK)
#define TILT_SPEED 100.0f   // uu/s that a held jump can be turned aside, by a car that had no spin
#define SPIN_LEVER 90.0f    // uu/s more for each rad/s of spin, through the jump and the tyres
#define SPRING_SPEED 100.0f // uu/s from springs that start fully squeezed

// How far outside [low, high] a value is.
INLINE wide beyond(wide value, wide low, wide high) {
    return at_least(wide_max(low - value, value - high), 0);
}

// How far the speed cap can move a free fall whose velocity starts within `spread` of this one.
INLINE wide cap_allowance(Vec velocity, wide spread, wide gravity, wide time) {
    wide limit = TOP_SPEED - spread, excess = length(velocity) - limit;
    wide pull = at_least(wide_abs(gravity), 1e-3f);
    wide falling = pick(gravity < 0, -velocity.z, velocity.z);
    wide capped_fall = wide_sqrt(at_least(limit * limit - flat_dot(velocity, velocity), 0));
    wide capped_time = at_least(time - only(excess < 0, (capped_fall - falling) / pull), 0);
    return at_least(excess, 0) * time + 0.5f * pull * capped_time * (capped_time + TICK);
}

// `flight` is as prepare_flight leaves it. A car that is `grounded` may have all its jumps.
INLINE mask hopeless(const Flight *flight, mask grounded, wide jumps) {
    const Car *car = &flight->car;
    const Mutators *mutators = &flight->mutators;
    wide time = flight->pilot.ticks * TICK;

    // A take-off changes the velocity by a vector within this box, in the body frame.
    Vec velocity = to_body(&car->axes, car->velocity);
    wide along = only(grounded, splat(BRAKE_ACCEL * TAKE_OFF_TIME));
    wide aside = only(grounded, wide_abs(velocity.y));
    wide up = only(grounded, FIRST_JUMP_SPEED + SPRING_SPEED + wide_abs(velocity.z));
    Vec gap = to_body(&car->axes, free_fall_gap(car, mutators, flight->pilot.target, time));
    wide distance = length((Vec){beyond(gap.x, -along * time, along * time),
                                 beyond(gap.y, -aside * time, aside * time),
                                 beyond(gap.z, splat(0), up * time)});

    wide kicks = only(jumps > 0, splat(JUMP_KICK)) +
                 only(grounded, TILT_SPEED + SPIN_LEVER * length(car->spin));
    wide window = at_least(time - flight->pilot.boost_from * TICK, 0);
    wide burn = wide_min(only(car->tank > 0, burn_limit(car, mutators) + 2 * TICK), window);
    wide reach =
        at_least(mutators->boost_accel - AIR_THROTTLE_ACCEL, 0) * burn *
            (window - 0.5f * (burn - TICK)) +
        AIR_THROTTLE_ACCEL * displacement_per_accel(time) + kicks * time +
        cap_allowance(car->velocity, length((Vec){along, aside, up}), mutators->gravity, time);

    // The car moves before its speed is capped, so each tick's gain carries it a little further.
    wide gains = (mutators->boost_accel + AIR_THROTTLE_ACCEL + wide_abs(mutators->gravity)) * time +
                 length(car->velocity) + along + aside + up + kicks;
    wide range = TOP_SPEED * time + gains * TICK;

    wide tolerance = flight->pilot.tolerance + 1; // with room for rounding
    return (distance > reach + tolerance) |
           (length(sub(flight->pilot.target, car->position)) > range + tolerance);
}

#endif
