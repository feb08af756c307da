// What flat ground does to a car through its wheels, in the few ticks that it takes to jump off.
#ifndef MODEL_WORLD_WHEELS_H
#define MODEL_WORLD_WHEELS_H

#include "model/world/car.h"

#define CAR_MASS 180.0f

// The box as RocketSim's physics engine holds it, which is 0.134 uu under its nominal size.
#define BOX_LENGTH 120.3729f
#define BOX_WIDTH 86.5653f
#define BOX_HEIGHT 38.525f

// A wheel is a ray that points down from this height above the car's centre.
#define WHEEL_MOUNT 20.755f
#define WHEEL_COUNT 4
#define SPRING_TRAVEL 12.0f     // uu either way from rest
#define RAY_SHORTFALL 2.5f      // uu by which the ray falls short of a wheel at full stretch
#define SPRING_STIFFNESS 500.0f // force per uu
#define SQUEEZE_DAMPING 25.0f   // force per uu/s
#define STRETCH_DAMPING 40.0f
#define PUSHBACK_RATE 24.0f // per s, at which a wheel that has bottomed out is pushed back

#define STICKY_ACCEL 650.0f       // uu/s²: half of it on the floor, and all of it again on a wall
#define BRAKE_ACCEL 3500.0f       // uu/s²
#define BRAKE_RATE 37.9132f       // per s and wheel, for a car that has almost stopped
#define STOPPED_SPEED 25.0f       // uu/s, under which throttle never brakes
#define ENGINE_ACCEL 1600.0f      // uu/s², at rest
#define ENGINE_FADE_SPEED 1400.0f // uu/s, by which it has fallen evenly to ENGINE_FADE_SHARE
#define ENGINE_FADE_SHARE 0.1f
#define SIDE_GRIP_RATE 12.0f   // per s and wheel
#define SKID_GRIP_LOSS 0.8f    // of that, when sliding straight sideways
#define SKID_SPEED 5.0f        // uu/s, under which a wheel keeps all its grip
#define LEVELLING_ACCEL 100.0f // uu/s², which with LEVELLING_TORQUE rights a car on a wheel or two
#define LEVELLING_TORQUE 80.0f // rad/s²

typedef struct {
    float ahead, aside;
    float rest_length; // of the ray to a wheel's tread, with the spring at rest
    float spring_scale;
} Wheel;

INLINE Wheel wheel_of(int index) {
    float side = index % 2 ? -1.0f : 1.0f;
    return index < 2 ? (Wheel){51.25f, 25.9f * side, 39.255f, 35.75f}
                     : (Wheel){-33.75f, 29.5f * side, 40.055f, 54.265f};
}

INLINE float ray_length(Wheel wheel) {
    return wheel.rest_length + SPRING_TRAVEL - RAY_SHORTFALL;
}

// A plane. A point's height above it is dot(normal, point) + offset.
typedef struct {
    Vec normal;
    wide offset;
} Surface;

INLINE wide height_above(const Surface *surface, Vec point) {
    return dot(surface->normal, point) + surface->offset;
}

// The tyres act on what the tick before asked of them. Before the first, that is nothing.
typedef struct {
    wide engine, brake, side_grip[WHEEL_COUNT];
} Tyres;

// One wheel's contact, in the body frame.
typedef struct {
    mask touches;
    wide ray;            // from the mount to the surface
    Vec normal;          // of the surface
    Vec point, velocity; // of the car, where it meets the surface
} Tread;

// Accelerations in the body frame. The turning one is yet to be divided by the inertia.
typedef struct {
    Vec linear, turning;
} Push;

INLINE Vec per_inertia(Vec turning) {
    float x = BOX_LENGTH * BOX_LENGTH, y = BOX_WIDTH * BOX_WIDTH, z = BOX_HEIGHT * BOX_HEIGHT;
    return (Vec){turning.x * (12 / (y + z)), turning.y * (12 / (x + z)),
                 turning.z * (12 / (x + y))};
}

// The share of the car's mass that resists a push at this point, since the car can also turn.
INLINE wide mass_share(Vec point, Vec direction) {
    Vec lever = cross(point, direction);
    return 1 / (1 + dot(lever, per_inertia(lever)));
}

INLINE void push_at(Push *push, Vec point, Vec accel, mask applies) {
    accel = (Vec){only(applies, accel.x), only(applies, accel.y), only(applies, accel.z)};
    push->linear = add(push->linear, accel);
    push->turning = add(push->turning, cross(point, accel));
}

INLINE Tread tread_of(const Car *car, Wheel wheel, const Surface *surface) {
    Vec mount = vec_splat(wheel.ahead, wheel.aside, WHEEL_MOUNT);
    Vec normal = to_body(&car->axes, surface->normal);
    wide height = height_above(surface, car->position) + dot(mount, normal);
    wide ray = clamp(height / at_least(normal.z, TINY), -1, 2 * ray_length(wheel));
    Vec point = {mount.x, mount.y, mount.z - ray};
    return (Tread){(ray >= 0) & (ray <= ray_length(wheel)), ray, normal, point,
                   add(to_body(&car->axes, car->velocity), cross(car->spin, point))};
}

// The acceleration along the surface's normal. A spring never pulls.
INLINE wide spring_accel(Wheel wheel, const Tread *tread) {
    Vec normal = tread->normal;
    wide rising = dot(tread->velocity, normal), squeeze = wheel.rest_length - tread->ray;
    wide damping = pick(rising < 0, splat(SQUEEZE_DAMPING), splat(STRETCH_DAMPING));
    wide force = (SPRING_STIFFNESS * at_most(squeeze, SPRING_TRAVEL) - damping * rising) /
                 at_least(normal.z, 0.1f);
    wide sunk = squeeze - RAY_SHORTFALL;
    wide pushback = at_least(PUSHBACK_RATE * sunk - rising, 0) * mass_share(tread->point, normal);
    return only(force > 0, force * (wheel.spring_scale / CAR_MASS) +
                               only(sunk > 0, pushback * (TICK_RATE / WHEEL_COUNT)));
}

INLINE Vec tyre_accel(const Tyres *tyres, int index, const Tread *tread) {
    Vec normal = tread->normal;
    Vec axle = unit(add_scaled(vec_splat(0, 1, 0), normal, -normal.y));
    Vec ahead = cross(axle, normal);
    wide sideways = -SIDE_GRIP_RATE * tyres->side_grip[index] * dot(tread->velocity, axle) *
                    mass_share(tread->point, axle);
    wide braking =
        wide_min(wide_max(-BRAKE_RATE * dot(tread->velocity, ahead), -tyres->brake), tyres->brake);
    return add_scaled(scale(axle, sideways), ahead, tyres->engine + braking);
}

INLINE wide side_grip(const Car *car, Wheel wheel, Vec normal) {
    Vec velocity = add(to_body(&car->axes, car->velocity),
                       cross(car->spin, vec_splat(wheel.ahead, wheel.aside, WHEEL_MOUNT)));
    wide sliding = wide_abs(velocity.y);
    wide rolling = wide_abs(dot(velocity, cross(vec_splat(0, 1, 0), normal)));
    return 1 - only(sliding > SKID_SPEED,
                    SKID_GRIP_LOSS * sliding / at_least(sliding + rolling, SKID_SPEED));
}

INLINE wide engine_accel(wide speed) {
    wide fading = 1 - speed * ((1 - ENGINE_FADE_SHARE) / ENGINE_FADE_SPEED);
    wide ending = (THROTTLE_TOP_SPEED - speed) *
                  (ENGINE_FADE_SHARE / (THROTTLE_TOP_SPEED - ENGINE_FADE_SPEED));
    return ENGINE_ACCEL * at_least(wide_min(fading, ending), 0);
}

// The throttle must not be zero without boost: coasting is left out, since no pilot does it.
INLINE void drive_tyres(Tyres *tyres, const Car *car, const Controls *controls, Footing footing) {
    wide throttle = pick(controls->boost & (car->tank > 0), splat(1), controls->throttle);
    wide speed = dot(car->velocity, car->axes.nose);
    mask brakes = (wide_abs(speed) > STOPPED_SPEED) & (speed * throttle < 0);
    wide engine = throttle * engine_accel(wide_abs(speed)) * (1.0f / WHEEL_COUNT);
    tyres->engine = only(~brakes, pick(footing.standing, engine, 0.25f * engine));
    tyres->brake = only(brakes, splat(BRAKE_ACCEL / WHEEL_COUNT));
}

INLINE Vec levelling_torque(Vec normal) {
    wide roll = 1 - clamp(normal.z, 0, 1), pitch = normal.x * normal.x;
    return (Vec){LEVELLING_TORQUE * pick(normal.y >= 0, -roll, roll),
                 LEVELLING_TORQUE * pick(normal.x >= 0, pitch, -pitch), splat(0)};
}

INLINE wide wheels_touching(const Car *car, const Surface under[WHEEL_COUNT]) {
    wide count = splat(0);
    for (int i = 0; i < WHEEL_COUNT; i++)
        count += as_flag(tread_of(car, wheel_of(i), &under[i]).touches);
    return count;
}

INLINE Footing footing_on(wide wheels) {
    return (Footing){wheels > 0, wheels >= 3};
}

// Changes the car's velocity and spin by a tick of the surface's forces. car_tick comes next.
INLINE void wheels_tick(Car *car, Tyres *tyres, const Controls *controls,
                        const Surface under[WHEEL_COUNT], wide wheels) {
    Push push = {0};
    Vec up = {0};
    for (int i = 0; i < WHEEL_COUNT; i++) {
        Wheel wheel = wheel_of(i);
        Tread tread = tread_of(car, wheel, &under[i]);
        push_at(&push, tread.point, scale(tread.normal, spring_accel(wheel, &tread)),
                tread.touches);
        // The game lets a tyre push level with the car's centre, so that it cannot tip the car.
        push_at(&push, vec_splat(wheel.ahead, wheel.aside, 0), tyre_accel(tyres, i, &tread),
                tread.touches);
        tyres->side_grip[i] =
            pick(tread.touches, side_grip(car, wheel, tread.normal), tyres->side_grip[i]);
        up = add_scaled(up, under[i].normal, as_flag(tread.touches));
    }
    up = unit(up);
    drive_tyres(tyres, car, controls, footing_on(wheels));

    mask levelling = (wheels < WHEEL_COUNT) & (controls->throttle != 0);
    wide pull = STICKY_ACCEL * (1.5f - wide_abs(up.z)) + only(levelling, splat(LEVELLING_ACCEL));
    Vec accel = add_scaled(to_world(&car->axes, push.linear), up, -pull);
    Vec torque = add_scaled(per_inertia(push.turning), levelling_torque(to_body(&car->axes, up)),
                            as_flag(levelling));
    car->velocity = add_scaled(car->velocity, accel, splat(TICK));
    car->spin = add_scaled(car->spin, torque, splat(TICK));
}

#endif
