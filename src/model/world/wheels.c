#include "model/world/wheels.h"

#define CAR_MASS 180.0f

#define SPRING_STIFFNESS 500.0f // force per uu
#define SQUEEZE_DAMPING 25.0f   // force per uu/s
#define STRETCH_DAMPING 40.0f
#define FRONT_SPRING_SCALE 35.75f
#define BACK_SPRING_SCALE 54.265f
#define PUSHBACK_RATE 24.0f // per s, at which a wheel that has bottomed out is pushed back

#define STICKY_ACCEL 650.0f // uu/s²: half of it on the floor, and all of it again on a wall
#define BRAKE_RATE 37.9132f // per s and wheel, for a car that has almost stopped
#define DEAD_THROTTLE 0.001f
#define SIDE_GRIP_RATE 12.0f      // per s and wheel
#define SKID_GRIP_LOSS 0.8f       // of that, when sliding straight sideways
#define SKID_SPEED 5.0f           // uu/s, under which a wheel keeps all its grip
#define POWERSLIDE_GRIP_LOSS 0.9f // of the sideways grip
#define LEVELLING_ACCEL 100.0f // uu/s², which with LEVELLING_TORQUE rights a car on a wheel or two
#define LEVELLING_TORQUE 80.0f // rad/s²

// The share of the car's mass that resists a push at this point, since the car can also turn.
INLINE wide mass_share(const Body *body, Vec point, Vec direction) {
    Vec lever = cross(point, direction);
    return 1 / (1 + dot(lever, per_inertia(body, lever)));
}

// The acceleration along the surface's normal. A spring never pulls.
INLINE wide spring_accel(const Body *body, int index, const Contact *tread, Vec velocity,
                         wide *pushback) {
    Vec normal = tread->normal;
    wide rising = dot(velocity, normal),
         squeeze = wheel_of(body, index).rest_length - tread->height;
    wide damping = pick(rising < 0, splat(SQUEEZE_DAMPING), splat(STRETCH_DAMPING));
    wide force = (SPRING_STIFFNESS * at_most(squeeze, SPRING_TRAVEL) - damping * rising) /
                 at_least(normal.z, 0.1f);
    wide sunk = squeeze - RAY_SHORTFALL;
    if (any_lane(sunk > 0)) {
        wide stop =
            at_least(PUSHBACK_RATE * sunk - rising, 0) * mass_share(body, tread->point, normal);
        *pushback = pick(sunk > 0, stop * (TICK_RATE / WHEEL_COUNT), *pushback);
    }
    float spring_scale = index < 2 ? FRONT_SPRING_SCALE : BACK_SPRING_SCALE;
    return only(force > 0, force * (spring_scale / CAR_MASS) + *pushback);
}

INLINE Vec axle_of(const Tyres *tyres, int index) {
    return index < 2 ? (Vec){-tyres->steering.sin, tyres->steering.cos, splat(0)}
                     : vec_splat(0, 1, 0);
}

INLINE Vec tyre_accel(const Body *body, const Tyres *tyres, int index, const Contact *tread,
                      Vec velocity) {
    Vec normal = tread->normal, axle = axle_of(tyres, index);
    axle = unit(add_scaled(axle, normal, -dot(axle, normal)));
    Vec ahead = cross(axle, normal);
    wide sideways = -SIDE_GRIP_RATE * tyres->side_grip[index] * dot(velocity, axle) *
                    mass_share(body, tread->point, axle);
    wide braking = between(-BRAKE_RATE * dot(velocity, ahead), -tyres->brake, tyres->brake);
    return add_scaled(scale(axle, sideways), ahead,
                      (tyres->engine + braking) * tyres->rolling_grip[index]);
}

// The throttle as the wheels get it: boost holds it fully down.
INLINE wide wheel_throttle(const Car *car, const Controls *controls) {
    return pick(controls->boost & (car->tank > 0), splat(1), controls->throttle);
}

INLINE Vec levelling_torque(Vec normal) {
    wide roll = 1 - clamp(normal.z, 0, 1), pitch = normal.x * normal.x;
    return (Vec){LEVELLING_TORQUE * pick(normal.y >= 0, -roll, roll),
                 LEVELLING_TORQUE * pick(normal.x >= 0, pitch, -pitch), splat(0)};
}

// The surface holds a moving car to it, and the throttle turns a car that has landed badly.
INLINE void add_pull(WheelGains *gains, const Car *car, const Controls *controls,
                     const Footing *footing) {
    mask moving =
        (wheel_throttle(car, controls) != 0) | (wide_abs(forward_speed(car)) > STOPPED_SPEED);
    wide stick = STICKY_ACCEL * (0.5f + only(moving, 1 - wide_abs(footing->up.z)));
    mask levelling = (controls->throttle != 0) & ((footing->touching & ~footing->planted) |
                                                  (dot(car->scrape, car->scrape) > 0));
    gains->pull = (Gain){scale(footing->up, -TICK * stick), vec_splat(0, 0, 0)};
    if (!any_lane(levelling))
        return;
    Vec up = vec_pick(footing->touching, footing->up, car->scrape);
    wide ticks = only(levelling, splat(TICK));
    gains->pull.velocity = add_scaled(gains->pull.velocity, up, -LEVELLING_ACCEL * ticks);
    gains->pull.spin = scale(levelling_torque(to_body(&car->axes, up)), ticks);
}

void PER_ISA(wheel_gains)(WheelGains *gains, Car *car, const Controls *controls,
                          const Footing *footing, const Body *body) {
    add_pull(gains, car, controls, footing);
    Vec linear = vec_splat(0, 0, 0), turning = linear;
    Vec drift = to_body(&car->axes, car->velocity);
    gains->kick = (Gain){linear, turning};
    if (!any_lane(footing->touching))
        return;
#pragma GCC unroll 4
    for (int i = 0; i < WHEEL_COUNT; i++) {
        const Contact *tread = &footing->wheels[i];
        Vec velocity = add(drift, cross(car->spin, tread->point));
        wide ticks = only(tread->touches, splat(TICK));
        Vec spring = scale(tread->normal,
                           spring_accel(body, i, tread, velocity, &car->tyres.pushback[i]) * ticks);
        Vec grip = scale(tyre_accel(body, &car->tyres, i, tread, velocity), ticks);
        // The game lets a tyre push level with the car's centre, so that it cannot tip the car.
        Vec level = {tread->point.x, tread->point.y, splat(0)};
        linear = add(linear, add(spring, grip));
        turning = add(turning, add(cross(tread->point, spring), cross(level, grip)));
    }
    gains->kick = (Gain){to_world(&car->axes, linear), per_inertia(body, turning)};
}

// With no throttle at all, a tyre grips less the steeper the surface is.
INLINE wide idle_grip(wide upness) {
    return wide_max(0.1f + (0.4f / 0.7075f) * at_least(upness, 0),
                    1 - (0.5f / (1 - 0.7075f)) * (1 - upness));
}

void PER_ISA(set_grip)(Car *car, const Controls *controls, const Footing *footing,
                       const Body *body) {
    Tyres *tyres = &car->tyres;
    Vec drift = to_body(&car->axes, car->velocity);
    Vec sky = {car->axes.nose.z, car->axes.right.z, car->axes.roof.z};
    mask idle = wheel_throttle(car, controls) == 0;
    for (int i = 0; i < WHEEL_COUNT; i++) {
        const Contact *tread = &footing->wheels[i];
        Vec mount = {tread->point.x, tread->point.y, splat(body->box_above)};
        Vec velocity = add(drift, cross(car->spin, mount)), axle = axle_of(tyres, i);
        wide sliding = wide_abs(dot(velocity, axle));
        wide rolling = wide_abs(dot(velocity, cross(axle, tread->normal)));
        wide skid = only(sliding > SKID_SPEED, sliding / at_least(sliding + rolling, SKID_SPEED));
        wide grip = pick(idle, idle_grip(dot(tread->normal, sky)), splat(1));
        wide side = (1 - SKID_GRIP_LOSS * skid) * (1 - POWERSLIDE_GRIP_LOSS * car->powerslide);
        wide along = 1 - (0.5f - 0.4f * skid) * car->powerslide;
        tyres->side_grip[i] = pick(tread->touches, grip * side, tyres->side_grip[i]);
        tyres->rolling_grip[i] = pick(tread->touches, grip * along, tyres->rolling_grip[i]);
    }
}

// The front wheels' angle at full lock. The game's curve is straight between these speeds and
// convex, so it is the highest of its lines.
INLINE wide steering_lock(wide speed, wide powerslide) {
    static const float speeds[] = {0, 500, 1000, 1500, 1750, 3000};
    static const float angles[] = {0.53356f, 0.3193f, 0.18203f, 0.1057f, 0.08507f, 0.03454f};
    wide gripping = highest_line(speeds, angles, 6, speed);
    wide sliding = 0.39235f - speed * ((0.39235f - 0.1261f) / 2500);
    return gripping + (sliding - gripping) * powerslide;
}

void PER_ISA(set_drive)(Car *car, const Controls *controls, mask standing) {
    wide throttle = wheel_throttle(car, controls), speed = forward_speed(car);
    mask rolling = wide_abs(speed) > STOPPED_SPEED;
    mask coasts = ~controls->handbrake & (wide_abs(throttle) < DEAD_THROTTLE);
    mask brakes = ~controls->handbrake & ~coasts & rolling & (speed * throttle < 0);
    wide engine = throttle * engine_accel(wide_abs(speed)) * (1.0f / WHEEL_COUNT);
    wide brake = pick(coasts & rolling, splat(COASTING_SHARE), as_flag(brakes | coasts));
    car->tyres.engine = only(~brakes & ~coasts, pick(standing, engine, 0.25f * engine));
    car->tyres.brake = brake * (BRAKE_ACCEL / WHEEL_COUNT);
    car->tyres.steering =
        small_sincos(controls->steer * steering_lock(wide_abs(speed), car->powerslide));
}
