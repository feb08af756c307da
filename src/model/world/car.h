// One tick of an Octane's physics, a car per lane. wheels.h adds what a surface does to it.
#ifndef MODEL_WORLD_CAR_H
#define MODEL_WORLD_CAR_H

#include "model/core/vec.h"
#include "model/world/constants.h"

#define TICK (1 / TICK_RATE) // s

// Spin gained per second: at full stick, and per rad/s of spin that is damped.
#define TORQUE_SCALE (2 * PI * 1000 / 65536)
#define PITCH_TORQUE (130 * TORQUE_SCALE)
#define YAW_TORQUE (95 * TORQUE_SCALE)
#define ROLL_TORQUE (400 * TORQUE_SCALE)
#define PITCH_DAMPING (30 * TORQUE_SCALE)
#define YAW_DAMPING (20 * TORQUE_SCALE)
#define ROLL_DAMPING (50 * TORQUE_SCALE)

#define AIR_THROTTLE_ACCEL (200.0f / 3) // uu/s²
#define JUMP_KICK (875.0f / 3)          // uu/s, from each press
#define JUMP_HOLD_ACCEL (4375.0f / 3)   // uu/s², while the first jump is held
#define JUMP_EARLY_SHARE 0.62f          // of that, until the shortest hold is over
#define SHORTEST_HOLD_TICKS 3
#define LONGEST_HOLD_TICKS 24
#define SHORTEST_BURN_TICKS 12

// The car's own axes, which are x, y and z of the "body frame".
typedef struct {
    Vec nose, right, roof;
} Axes;

typedef struct {
    Vec position, velocity;
    Axes axes;
    Vec spin; // in the body frame, where turning about it leaves it as it is
    wide tank;
    wide burn_ticks, hold_ticks; // so far in the burn and the jump that are under way, or 0
    mask jump_down, has_air_jump;
} Car;

typedef struct {
    wide gravity, boost_accel, boost_drain;
} Mutators;

typedef struct {
    wide throttle, pitch, yaw, roll;
    mask jump, boost;
} Controls;

// Whether any wheel is on a surface, and whether enough are to drive and jump.
typedef struct {
    mask touching, standing;
} Footing;

INLINE Vec to_body(const Axes *axes, Vec world) {
    return (Vec){dot(world, axes->nose), dot(world, axes->right), dot(world, axes->roof)};
}

INLINE Vec to_world(const Axes *axes, Vec body) {
    return add_scaled(add_scaled(scale(axes->nose, body.x), axes->right, body.y), axes->roof,
                      body.z);
}

INLINE Vec capped(Vec vector, float limit) {
    return scale(vector, limit / at_least(length(vector), limit));
}

INLINE Vec spin_after_sticks(Vec spin, const Controls *controls) {
    wide pitch_damping = (PITCH_DAMPING * TICK) * (1 - wide_abs(controls->pitch));
    wide yaw_damping = (YAW_DAMPING * TICK) * (1 - wide_abs(controls->yaw));
    return (Vec){spin.x - ((ROLL_TORQUE * TICK) * controls->roll + (ROLL_DAMPING * TICK) * spin.x),
                 spin.y - ((PITCH_TORQUE * TICK) * controls->pitch + pitch_damping * spin.y),
                 spin.z + ((YAW_TORQUE * TICK) * controls->yaw - yaw_damping * spin.z)};
}

// Rodrigues' formula for one tick's small angle. Adding the change, rather than multiplying by a
// matrix close to one, keeps rounding from shrinking the axes over a long flight.
INLINE Axes turned(const Axes *axes, Vec spin) {
    Vec angle = scale(spin, splat(TICK));
    wide squared = dot(angle, angle);
    Vec sine = scale(angle, 1 - squared * (1.0f / 6));
    Vec bend = scale(angle, 0.5f - squared * (1.0f / 24));
    wide xx = bend.x * angle.x, yy = bend.y * angle.y, zz = bend.z * angle.z;
    wide xy = bend.x * angle.y, xz = bend.x * angle.z, yz = bend.y * angle.z;
    return (Axes){add(axes->nose, to_world(axes, (Vec){-yy - zz, xy + sine.z, xz - sine.y})),
                  add(axes->right, to_world(axes, (Vec){xy - sine.z, -xx - zz, yz + sine.x})),
                  add(axes->roof, to_world(axes, (Vec){xz + sine.y, yz - sine.x, -xx - yy}))};
}

INLINE mask must_burn(const Car *car) {
    return (car->burn_ticks > 0) & (car->burn_ticks < SHORTEST_BURN_TICKS);
}

// Returns the acceleration along the nose.
INLINE wide use_thrust(Car *car, const Controls *controls, const Mutators *mutators,
                       Footing footing) {
    mask burning = (controls->boost | must_burn(car)) & (car->tank > 0);
    car->burn_ticks = only(burning, car->burn_ticks + 1);
    car->tank = at_least(car->tank - only(burning, mutators->boost_drain * TICK), 0);
    wide boost =
        pick(footing.standing, mutators->boost_accel * GROUND_BOOST_SHARE, mutators->boost_accel);
    return only(burning, boost) + only(~footing.standing, AIR_THROTTLE_ACCEL * controls->throttle);
}

// Returns the speed gained along the roof. A press in the air is taken to have neutral sticks.
INLINE wide use_jump(Car *car, mask jump, Footing footing) {
    mask pressed = jump & ~car->jump_down, early = car->hold_ticks < SHORTEST_HOLD_TICKS;
    mask first = pressed & footing.standing & (car->hold_ticks == 0);
    mask second = pressed & ~footing.standing & car->has_air_jump;
    mask holding =
        first | ((car->hold_ticks > 0) & (early | (jump & (car->hold_ticks < LONGEST_HOLD_TICKS))));
    car->hold_ticks = only(holding, car->hold_ticks + 1);
    car->jump_down = jump;
    car->has_air_jump &= ~second;
    wide hold = pick(early, splat(JUMP_EARLY_SHARE * JUMP_HOLD_ACCEL * TICK),
                     splat(JUMP_HOLD_ACCEL * TICK));
    return only(first | second, splat(JUMP_KICK)) + only(holding, hold);
}

INLINE void car_tick(Car *car, const Controls *controls, const Mutators *mutators,
                     Footing footing) {
    Vec spin = vec_pick(footing.touching, car->spin, spin_after_sticks(car->spin, controls));
    Vec gain = add_scaled(scale(car->axes.roof, use_jump(car, controls->jump, footing)),
                          car->axes.nose, use_thrust(car, controls, mutators, footing) * TICK);
    gain.z += mutators->gravity * TICK;
    Vec velocity = add(car->velocity, gain);

    // The game moves the car first, and only then applies the caps.
    car->position = add_scaled(car->position, velocity, splat(TICK));
    car->axes = turned(&car->axes, spin);
    car->velocity = capped(velocity, TOP_SPEED);
    car->spin = capped(spin, TOP_SPIN);
}

#endif
