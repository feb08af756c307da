// One tick of the whole car. A caller feels the surfaces, chooses controls, and calls car_tick.
#ifndef MODEL_WORLD_STEP_H
#define MODEL_WORLD_STEP_H

#include "model/world/impact.h"
#include "model/world/jumps.h"

// Spin gained per second: at full stick, and per rad/s of spin that is damped.
#define TORQUE_SCALE (2 * PI * 1000 / 65536)
#define PITCH_TORQUE (130 * TORQUE_SCALE)
#define YAW_TORQUE (95 * TORQUE_SCALE)
#define ROLL_TORQUE (400 * TORQUE_SCALE)
#define PITCH_DAMPING (30 * TORQUE_SCALE)
#define YAW_DAMPING (20 * TORQUE_SCALE)
#define ROLL_DAMPING (50 * TORQUE_SCALE)

#define AIR_THROTTLE_ACCEL (200.0f / 3) // uu/s²
#define SHORTEST_BURN_TICKS 12

// The spin that the sticks add in a second, less the damping.
INLINE Vec stick_torque(Vec spin, wide pitch, wide yaw, wide roll) {
    return (Vec){-(ROLL_TORQUE * roll + ROLL_DAMPING * spin.x),
                 -(PITCH_TORQUE * pitch + PITCH_DAMPING * (1 - wide_abs(pitch)) * spin.y),
                 YAW_TORQUE * yaw - YAW_DAMPING * (1 - wide_abs(yaw)) * spin.z};
}

// The spin that the sticks and a dodge add in a tick. Pitch against a dodge cancels its tumble.
INLINE Vec air_spin_gain(const Car *car, const Controls *controls, const Footing *footing) {
    wide pitch = only(car->dodge_ticks == 0, controls->pitch);
    Vec torque = stick_torque(car->spin, pitch, controls->yaw, controls->roll);
    mask tumbling = dodging(car) & ~footing->standing, steers = ~footing->touching;
    if (!any_lane(tumbling))
        return scale(torque, only(steers, splat(TICK)));
    mask cancels = car->dodge_forward * controls->pitch > 0;
    steers &= ~tumbling | cancels | ((car->dodge_forward == 0) & (car->dodge_right == 0));
    Vec tumble = {-DODGE_ROLL_TORQUE * car->dodge_right,
                  DODGE_PITCH_TORQUE * car->dodge_forward *
                      (1 - only(cancels, wide_abs(controls->pitch))),
                  splat(0)};
    return add_scaled(scale(torque, only(steers, splat(TICK))), tumble,
                      only(tumbling, splat(TICK)));
}

// Whether a burn is too young to be stopped.
INLINE mask must_burn(const Car *car) {
    return (car->burn_ticks > 0) & (car->burn_ticks < SHORTEST_BURN_TICKS);
}

// Acts on the boost button and the throttle, and returns the acceleration along the nose.
INLINE wide use_thrust(Car *car, const Controls *controls, const Mutators *mutators,
                       mask standing) {
    mask burning = (controls->boost | must_burn(car)) & (car->tank > 0);
    car->burn_ticks = only(burning, car->burn_ticks + 1);
    car->tank = at_least(car->tank - only(burning, mutators->boost_drain * TICK), 0);
    wide boost = pick(standing, mutators->boost_accel * GROUND_BOOST_SHARE, mutators->boost_accel);
    return only(burning, boost) + only(~standing, AIR_THROTTLE_ACCEL * controls->throttle);
}

// Lets the wheels act, and readies them for the next tick.
INLINE WheelGains use_wheels(Car *car, const Controls *controls, const Footing *footing,
                             const Body *body) {
    wide change =
        pick(controls->handbrake, splat(POWERSLIDE_RISE * TICK), splat(-POWERSLIDE_FALL * TICK));
    car->powerslide = clamp(car->powerslide + change, 0, 1);
    const Vec zero = vec_splat(0, 0, 0);
    WheelGains gains = {{zero, zero}, {zero, zero}};
    if (footing == &IN_THE_AIR)
        return gains;
    if (any_lane(footing->touching | (dot(car->scrape, car->scrape) > 0)))
        PER_ISA(wheel_gains)(&gains, car, controls, footing, body);
    for (int i = 0; i < WHEEL_COUNT; i++)
        car->tyres.pushback[i] = only(footing->wheels[i].touches, car->tyres.pushback[i]);
    if (any_lane(footing->touching))
        PER_ISA(set_grip)(car, controls, footing, body);
    PER_ISA(set_drive)(car, controls, footing->standing);
    car->scrape = zero;
    return gains;
}

// The first half of a tick: acts on the controls and the surfaces, and returns the tick's pull,
// which is yet to be added to the car's motion. With the footing IN_THE_AIR it leaves the tyres as
// they are, which suits a flight that ends at its first touch.
INLINE Gain car_forces(Car *car, const Controls *controls, const Footing *footing,
                       const Mutators *mutators, const Body *body) {
    WheelGains gains = use_wheels(car, controls, footing, body);
    Gain pull = {gains.pull.velocity, add(gains.pull.spin, air_spin_gain(car, controls, footing))};
    wide lift = use_jump(car, controls, footing);
    wide thrust = use_thrust(car, controls, mutators, footing->standing);
    pull.velocity = add_scaled(add_scaled(pull.velocity, car->axes.roof, lift * TICK),
                               car->axes.nose, thrust * TICK);
    pull.velocity.z += mutators->gravity * TICK;
    car->velocity = add(car->velocity, gains.kick.velocity);
    car->spin = add(car->spin, gains.kick.spin);
    if (footing != &IN_THE_AIR && any_lane(footing->scraping))
        PER_ISA(collide_box)(car, &pull, footing, body);
    return pull;
}

// The second half. The game moves the car first, and only then applies the caps.
INLINE void car_move(Car *car, Gain pull) {
    Vec velocity = add(car->velocity, pull.velocity), spin = add(car->spin, pull.spin);
    car->position = add_scaled(car->position, velocity, splat(TICK));
    car->axes = turned(&car->axes, spin);
    car->velocity = capped(velocity, TOP_SPEED);
    car->spin = capped(spin, TOP_SPIN);
}

// Moves a car that meets no ball on by a tick.
INLINE void car_tick(Car *car, const Controls *controls, const Footing *footing,
                     const Mutators *mutators, const Body *body) {
    car_move(car, car_forces(car, controls, footing, mutators, body));
}

#endif
