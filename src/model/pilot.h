// The pilot. At every tick it finds the gap between the target and where free fall leads, turns the
// nose towards that gap, and closes it with jumps, boost and throttle.
#ifndef MODEL_PILOT_H
#define MODEL_PILOT_H

#include "model/car.h"
#include "model/style.h"

#define LEAST_THROTTLE (-0.49f) // the game halves the rest of reverse, and RocketSim does not
#define ROLLING_THROTTLE 0.01f  // keeps the wheels from braking
#define THROTTLE_GAIN 3.0f      // times the even throttle that would close the gap
#define AIR_JUMP_TICKS 145      // for which a second jump lasts
#define SETTLING_ANGLE 0.03f    // rad, under which a turn eases off

typedef struct {
    Vec target;
    wide tolerance;
    wide ticks;      // in the whole flight
    wide boost_from; // the first tick that may burn
    wide traits[TRAIT_COUNT];
} Pilot;

// What the pilot sees, in the body frame.
typedef struct {
    wide time_left;
    Vec gap;
    wide distance;
    wide shortfall;
} Outlook;

// How far an even acceleration of 1 moves a car in this many seconds of whole ticks.
INLINE wide displacement_per_accel(wide time) {
    return 0.5f * time * (time + TICK);
}

// The seconds of boost in the tank.
INLINE wide burn_limit(const Car *car, const Mutators *mutators) {
    return car->tank / at_least(mutators->boost_drain, TINY);
}

INLINE Vec free_fall_gap(const Car *car, const Mutators *mutators, Vec target, wide time_left) {
    Vec gap = add_scaled(sub(target, car->position), car->velocity, -time_left);
    gap.z -= mutators->gravity * displacement_per_accel(time_left);
    return gap;
}

// Decides on the jump button, and takes the jumps still to come out of the gap.
INLINE mask plan_jumps(const Pilot *pilot, const Car *car, Footing footing, wide tick,
                       wide time_left, wide *gap_up, mask *air_jump) {
    mask starting = footing.standing & (tick == 0);
    wide kick = JUMP_KICK * time_left;
    wide up = *gap_up - only(starting, kick);
    wide hold_left = only(starting | (car->hold_ticks > 0),
                          wide_min((LONGEST_HOLD_TICKS - car->hold_ticks) * TICK, time_left));
    mask holds = (hold_left > 0) & (up > pilot->traits[HOLD_BIAS] * kick);
    wide hold = JUMP_HOLD_ACCEL * hold_left * (time_left - 0.5f * hold_left);
    up -= only(holds, wide_min(hold, up - pilot->traits[HOLD_BIAS] * kick));
    mask wanted =
        car->has_air_jump & (up > pilot->traits[AIR_JUMP_BAR] * kick) & (tick < AIR_JUMP_TICKS);
    *gap_up = up - only(wanted, kick);
    *air_jump = wanted & ~car->jump_down & ~footing.touching & (car->hold_ticks == 0) &
                (tick * TICK >= pilot->traits[AIR_JUMP_DELAY]);
    return starting | holds | *air_jump;
}

// The stick that brings the spin to the fastest from which it can still stop after `angle`.
INLINE wide stick_for(wide angle, wide spin, wide daring, float torque) {
    wide wanted = angle * wide_sqrt((2 * torque) * daring / (wide_abs(angle) + SETTLING_ANGLE));
    return clamp((wanted - spin) * (0.5f * TICK_RATE / torque), -1, 1);
}

INLINE Controls steer(const Pilot *pilot, const Car *car, const Mutators *mutators, Footing footing,
                      wide tick, float ceiling, wide *shortfall) {
    const wide *traits = pilot->traits;
    Controls controls;
    wide time_left = (pilot->ticks - tick) * TICK, per_time = 1 / time_left;
    wide half_square = 0.5f * time_left * (time_left + TICK);
    wide reach = mutators->boost_accel * half_square;
    Vec world_gap = free_fall_gap(car, mutators, pilot->target, time_left);
    wide early = (pilot->ticks - tick) / pilot->ticks;
    early *= early;
    world_gap.z += early * (traits[LOFT] * early * reach + traits[CLIMB] * wide_abs(world_gap.z));
    Vec gap = to_body(&car->axes, world_gap);
    mask air_jump;
    controls.jump = plan_jumps(pilot, car, footing, tick, time_left, &gap.z, &air_jump);

    wide aside_squared = gap.y * gap.y + gap.z * gap.z;
    wide distance = wide_sqrt(gap.x * gap.x + aside_squared + 1e-6f);
    wide burn_left = wide_min(burn_limit(car, mutators), time_left);
    wide throttle_reach = AIR_THROTTLE_ACCEL * half_square;
    mask burning = car->burn_ticks > 0;
    wide need = distance - traits[THROTTLE_TRUST] * throttle_reach -
                traits[TOLERANCE_USE] * pilot->tolerance;
    *shortfall = distance - mutators->boost_accel * burn_left * (time_left - 0.5f * burn_left) -
                 throttle_reach;
    wide effort = clamp(need / reach, 0, 1);
    wide ease = wide_max(wide_sqrt(1 - effort), 1 - burn_left * per_time);
    wide cone = traits[CONE_AT_LIMIT] + ease * (traits[CONE_AT_EASE] - traits[CONE_AT_LIMIT]);
    wide shortest =
        mutators->boost_accel * time_left * at_most(time_left, SHORTEST_BURN_TICKS * TICK);
    wide rising = at_least(car->velocity.z, 0);
    wide climb_time = wide_min(rising / at_least(-mutators->gravity, 1), time_left);
    wide apex = car->position.z + climb_time * (rising + 0.5f * mutators->gravity * climb_time);
    mask too_high = (apex > ceiling - traits[HEADROOM]) & (car->axes.nose.z > 0);
    mask worth = burning | ((gap.x > traits[BURN_BAR] * shortest) & (effort >= traits[PACE]) &
                            (need > 0.1f * throttle_reach));
    controls.boost = (must_burn(car) | (worth & (need > 0) & (gap.x > cone * distance) & ~too_high &
                                        (tick >= pilot->boost_from))) &
                     (car->tank > 0);

    wide throttle = clamp(THROTTLE_GAIN * gap.x / throttle_reach, LEAST_THROTTLE, 1);
    mask brakes = gap.x < -100 * time_left;
    throttle = pick(footing.touching & ~brakes,
                    at_least(pick(gap.x > 100 * time_left, throttle, splat(0)), ROLLING_THROTTLE),
                    throttle);
    throttle = pick(footing.touching & brakes, splat(LEAST_THROTTLE), throttle);
    controls.throttle = only(~controls.boost, throttle);

    // The chord between the nose and the gap stands in for their angle.
    wide up = gap.z + 1e-3f * as_flag(gap.x < 0) * distance *
                          as_flag(aside_squared < 1e-7f * distance * distance);
    wide per_aside =
        wide_sqrt((2 - 2 * at_most(gap.x / distance, 1)) / (gap.y * gap.y + up * up + 1e-6f));
    wide pitch_angle = up * per_aside, yaw_angle = gap.y * per_aside;
    wide daring = traits[TURN_DARING] + traits[TURN_LEAD] * (1 - ease) * at_most(per_time, 2);
    controls.pitch = only(~air_jump, stick_for(pitch_angle, -car->spin.y, daring, PITCH_TORQUE));
    controls.yaw = only(~air_jump, stick_for(yaw_angle, car->spin.z, daring, YAW_TORQUE));
    wide diagonal = wide_abs(yaw_angle) * (PITCH_TORQUE / YAW_TORQUE) - wide_abs(pitch_angle);
    wide roll = traits[ROLL_GAIN] * pick(yaw_angle * pitch_angle < 0, -diagonal, diagonal) +
                only(car->has_air_jump & (tick < 26), traits[BANK_GAIN] * yaw_angle);
    controls.roll = only(~air_jump, clamp(roll + 0.3f * car->spin.x, -1, 1));
    return controls;
}

#endif
