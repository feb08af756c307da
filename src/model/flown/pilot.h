// The pilot. At every tick it finds the gap between its aim and where free fall leads, turns the
// nose towards that gap, and closes it with jumps, boost and throttle.
#ifndef MODEL_FLOWN_PILOT_H
#define MODEL_FLOWN_PILOT_H

#include "model/flown/pilot_parameters.h"
#include "model/shared/tank.h"
#include "model/world/step.h"

#define LEAST_THROTTLE (-0.49f) // the game's reverse is half as strong as RocketSim's
#define THROTTLE_GAIN 3.0f      // times the even throttle that would close the gap
#define RELIGHT_SHARE 0.1f      // of the throttle's reach; a smaller need starts no new burn
#define LAST_CHANCE_TICKS 3  // before a second jump lapses, after which the pilot does not risk it
#define SETTLING_ANGLE 0.03f // rad, under which a turn eases off
#define SETTLING_TICKS 2     // in which a stick makes up an error in the spin
#define ROLL_SETTLING 0.3f   // stick against each rad/s of roll
#define NUDGE 1e-3f          // uu; gives a direction to a gap of zero, or one straight behind

// A car that holds still meets the same rounding at every tick of a replay. A slow roll evens it
// out.
#define LONG_FLIGHT_TICKS (10 * TICK_RATE)
#define LONG_FLIGHT_ROLL 0.7f // stick

typedef struct {
    Vec aim;
    wide leeway;     // uu from the aim that still count as arrived
    wide ticks;      // in the whole flight
    wide boost_from; // the tick before which it may not burn
    mask may_take_off, may_jump_again;
    wide traits[TRAIT_COUNT];
} Pilot;

// What the pilot makes of one tick.
typedef struct {
    wide tick, time_left, per_time_left;
    Vec gap;                          // in the body frame
    wide distance;                    // the gap's length
    wide boost_reach, throttle_reach; // uu that each would cover from now to the end
    wide need;                        // uu that are left to the boost
    wide ease;                        // the share of the time left that will need no boost
} Outlook;

// How far an even acceleration of 1 moves a car in this many seconds of whole ticks.
INLINE wide displacement_per_accel(wide time) {
    return 0.5f * time * (time + TICK);
}

// The seconds of boost in the tank.
INLINE wide burn_limit(const Car *car, const Mutators *mutators) {
    return tank_seconds(car->tank, at_least(mutators->boost_drain, TINY));
}

// About how far the shortest burn would move the car in the time that is left.
INLINE wide shortest_burn(const Mutators *mutators, wide time_left) {
    return mutators->boost_accel * time_left * at_most(time_left, SHORTEST_BURN_TICKS * TICK);
}

// From where free fall would leave the car to the target.
INLINE Vec free_fall_gap(const Car *car, const Mutators *mutators, Vec target, wide time_left) {
    Vec gap = add_scaled(sub(target, car->position), car->velocity, -time_left);
    gap.z -= mutators->gravity * displacement_per_accel(time_left);
    return gap;
}

// The gap that the pilot steers by. All that its style adds has faded by the end.
INLINE Vec styled_gap(const Pilot *pilot, const Car *car, const Mutators *mutators,
                      wide time_left) {
    const wide *traits = pilot->traits;
    wide early = time_left * (TICK_RATE / pilot->ticks);
    early *= early;
    Vec gap = free_fall_gap(car, mutators, pilot->aim, time_left);
    wide drop = -mutators->gravity * displacement_per_accel(time_left);
    gap.z += traits[LOFT] * drop +
             early * (traits[EARLY_LOFT] * drop + traits[EARLY_CLIMB] * wide_abs(gap.z));

    // A fall that would pass the speed cap loses some of its way forwards.
    Vec last = car->velocity;
    last.z += mutators->gravity * time_left;
    wide excess = at_least(dot(last, last) * (1 / (TOP_SPEED * TOP_SPEED)) - 1, 0);
    wide lost = traits[CAP_CARE] * time_left * at_most(excess, 1);
    gap.x += last.x * lost;
    gap.y += last.y * lost;
    return gap;
}

// Whether a press of the jump button now would be the take-off.
INLINE mask about_to_jump(const Pilot *pilot, const Car *car, const Footing *footing) {
    return on_ground(footing) & pilot->may_take_off & ~car->jump_down;
}

// Whether the pilot has a second jump to count on.
INLINE mask may_air_jump(const Pilot *pilot, const Car *car) {
    return pilot->may_jump_again & (car->second_jump_ticks > LAST_CHANCE_TICKS);
}

typedef struct {
    mask first, second;
} Presses;

// Decides on the jump button, and takes the jumps that are still to come out of the gap.
INLINE Presses plan_jumps(const Pilot *pilot, const Car *car, const Footing *footing,
                          Outlook *outlook) {
    wide time_left = outlook->time_left, kick = JUMP_KICK * time_left;
    mask starting = about_to_jump(pilot, car, footing);
    mask jumping = car->hold_ticks > 0;
    wide up = outlook->gap.z - only(starting, kick);

    wide hold_time = wide_min((LONGEST_HOLD_TICKS - car->hold_ticks) * TICK, time_left);
    wide spare = up - pilot->traits[HOLD_BAR] * kick;
    mask holds = (starting | jumping) & (hold_time > 0) & (spare > 0);
    up -=
        only(holds, wide_min(JUMP_HOLD_ACCEL * hold_time * (time_left - 0.5f * hold_time), spare));

    mask again = (may_air_jump(pilot, car) | (starting & pilot->may_jump_again)) &
                 (up > pilot->traits[AIR_JUMP_BAR] * kick);
    outlook->gap.z = up - only(again, kick);
    return (Presses){starting | holds, again & ~(car->jump_down | footing->touching | jumping)};
}

// Fills in how much of the gap is left to the boost, and how pressed the car is.
INLINE void weigh_gap(const Pilot *pilot, const Car *car, const Mutators *mutators,
                      Outlook *outlook) {
    wide per_accel = displacement_per_accel(outlook->time_left);
    outlook->distance = wide_sqrt(dot(outlook->gap, outlook->gap) + NUDGE * NUDGE);
    outlook->boost_reach = mutators->boost_accel * per_accel;
    outlook->throttle_reach = AIR_THROTTLE_ACCEL * per_accel;
    outlook->need = outlook->distance - (pilot->traits[THROTTLE_TRUST] * outlook->throttle_reach +
                                         pilot->traits[TOLERANCE_USE] * pilot->leeway);
    wide effort = clamp(outlook->need * (1 / at_least(outlook->boost_reach, TINY)), 0, 1);
    outlook->ease =
        wide_max(wide_sqrt(1 - effort), 1 - burn_limit(car, mutators) * outlook->per_time_left);
}

// The highest that the car would coast to.
INLINE wide apex(const Car *car, const Mutators *mutators, wide time_left) {
    wide rising = at_least(car->velocity.z, 0);
    wide time = wide_min(rising / at_least(-mutators->gravity, 1), time_left);
    return car->position.z + time * (rising + 0.5f * mutators->gravity * time);
}

// Thrust that is off line now is worth having if it does more than the last of the burn will. That
// is so while the cosine is over `ease`, so the cone widens as the spare time runs out.
INLINE mask wants_boost(const Pilot *pilot, const Car *car, const Mutators *mutators,
                        const Outlook *outlook, float ceiling) {
    const wide *traits = pilot->traits;
    wide time_left = outlook->time_left;
    wide cone =
        traits[CONE_AT_LIMIT] + outlook->ease * (traits[CONE_AT_EASE] - traits[CONE_AT_LIMIT]);
    mask worth_lighting = (outlook->gap.x > traits[BURN_BAR] * shortest_burn(mutators, time_left)) &
                          (outlook->need > RELIGHT_SHARE * outlook->throttle_reach);
    mask too_high =
        (apex(car, mutators, time_left) > ceiling - traits[HEADROOM]) & (car->axes.nose.z > 0);
    mask wanted = (worth_lighting | ((car->burn_ticks > 0) & (outlook->need > 0))) &
                  (outlook->gap.x > cone * outlook->distance) & ~too_high &
                  (outlook->tick >= pilot->boost_from);
    return (wanted | must_burn(car)) & (car->tank > 0);
}

// The throttle that helps to close the gap.
INLINE wide throttle_for(wide gap_ahead, wide time_left, const Footing *footing) {
    wide throttle =
        gap_ahead * (THROTTLE_GAIN / (AIR_THROTTLE_ACCEL * displacement_per_accel(time_left)));
    // The engine is far stronger than the air throttle, so it is spared for a gap to match.
    wide rolling =
        pick(gap_ahead > AIR_THROTTLE_ACCEL * time_left, splat(1), splat(ROLLING_THROTTLE));
    return pick(footing->touching, rolling, clamp(throttle, LEAST_THROTTLE, 1));
}

// The stick that brings the spin to the fastest from which it can still stop after `angle`.
INLINE wide stick_for(wide angle, wide spin, wide daring, float torque) {
    wide wanted = angle * wide_sqrt((2 * torque) * daring / (wide_abs(angle) + SETTLING_ANGLE));
    return clamp((wanted - spin) * (TICK_RATE / (SETTLING_TICKS * torque)), -1, 1);
}

// Sets the sticks that turn the nose to the gap, except in the `neutral` lanes.
INLINE void turn_to_gap(const Pilot *pilot, const Car *car, const Outlook *outlook, mask neutral,
                        Controls *controls) {
    const wide *traits = pilot->traits;
    // The chord from the nose to the gap stands in for their angle.
    wide right = outlook->gap.y, up = outlook->gap.z + NUDGE;
    wide chord_squared = 2 * (outlook->distance - outlook->gap.x);
    wide per_uu = wide_sqrt(at_least(chord_squared, 0) /
                            (outlook->distance * at_least(right * right + up * up, TINY)));
    wide pitch = up * per_uu, yaw = right * per_uu;

    wide daring = traits[TURN_DARING] +
                  traits[TURN_LEAD] * (1 - outlook->ease) * at_most(outlook->per_time_left, 2);
    wide lopsided = wide_abs(yaw) * (PITCH_TORQUE / YAW_TORQUE) - wide_abs(pitch);
    wide roll = traits[ROLL_GAIN] * pick(yaw * pitch < 0, -lopsided, lopsided) +
                only(car->hold_ticks > 0, traits[BANK_GAIN] * yaw) + ROLL_SETTLING * car->spin.x +
                only(pilot->ticks > LONG_FLIGHT_TICKS, splat(LONG_FLIGHT_ROLL));
    controls->pitch = only(~neutral, stick_for(pitch, -car->spin.y, daring, PITCH_TORQUE));
    controls->yaw = only(~neutral, stick_for(yaw, car->spin.z, daring, YAW_TORQUE));
    controls->roll = only(~neutral, clamp(roll, -1, 1));
}

// The controls that bring the car to the pilot's aim at the end of the flight.
INLINE Controls fly_to_aim(const Pilot *pilot, const Car *car, const Mutators *mutators,
                           const Footing *footing, wide tick, float ceiling) {
    wide time_left = wide_min(at_least(pilot->ticks - tick, 1) * TICK, pilot->traits[HORIZON]);
    Outlook outlook = {tick, time_left, 1 / time_left,
                       to_body(&car->axes, styled_gap(pilot, car, mutators, time_left))};
    Presses presses = plan_jumps(pilot, car, footing, &outlook);
    weigh_gap(pilot, car, mutators, &outlook);

    Controls controls = {.jump = presses.first | presses.second,
                         .boost = wants_boost(pilot, car, mutators, &outlook, ceiling)};
    // RocketSim adds the throttle to the boost, which the game may not, so they never go together.
    controls.throttle =
        only(~controls.boost, throttle_for(outlook.gap.x, outlook.time_left, footing));
    // With any stick held, the second jump would be a dodge.
    turn_to_gap(pilot, car, &outlook, presses.second, &controls);
    return controls;
}

#endif
