// A car per lane: its state, its controls, and the world that it moves in. step.h moves it.
#ifndef MODEL_WORLD_CAR_H
#define MODEL_WORLD_CAR_H

#include "model/world/arena.h"
#include "model/world/body.h"
#include "model/world/constants.h"

#define TICK (1 / TICK_RATE) // s
#define CAR_REACH 100.0f     // uu from the centre, past every point of any body and its wheels

// The car's own axes, which are x, y and z of the "body frame".
typedef struct {
    Vec nose, right, roof;
} Axes;

// The tyres act on what the tick before asked of them. On a car that was just placed, that is
// nothing.
typedef struct {
    wide engine, brake; // uu/s² from each wheel
    SinCos steering;
    wide side_grip[WHEEL_COUNT], rolling_grip[WHEEL_COUNT];
    wide pushback[WHEEL_COUNT]; // uu/s², which a spring keeps from when it last bottomed out
} Tyres;

// Every member is a `wide` or a `mask`, so that a lane can be copied member by member.
typedef struct {
    Vec position, velocity;
    Axes axes;
    Vec spin; // in the body frame, where turning about it leaves it as it is
    wide tank;
    wide burn_ticks, hold_ticks, dodge_ticks; // so far in the burn, the first jump and the dodge
    wide second_jump_ticks;                   // for which a second jump can still be made
    wide dodge_forward, dodge_right;          // the dodge's direction
    wide powerslide;                          // from 0 to 1, as the handbrake takes hold
    mask jump_down;
    Vec scrape; // the normal of the surface that the box met in the last tick, or zero
    Tyres tyres;
} Car;

typedef struct {
    wide throttle, steer, pitch, yaw, roll;
    mask jump, boost, handbrake;
} Controls;

typedef struct {
    wide gravity, boost_accel, boost_drain;
} Mutators;

// What is the same for every lane.
typedef struct {
    Arena arena;
    Body body;
} World;

// The world that a sweep's settings describe.
INLINE World world_of(const Settings *settings) {
    return (World){arena_of(settings->arena), body_of(settings->body)};
}

// A vector of the world, in the body frame.
INLINE Vec to_body(const Axes *axes, Vec world) {
    return (Vec){dot(world, axes->nose), dot(world, axes->right), dot(world, axes->roof)};
}

// A vector of the body frame, in the world.
INLINE Vec to_world(const Axes *axes, Vec body) {
    return add_scaled(add_scaled(scale(axes->nose, body.x), axes->right, body.y), axes->roof,
                      body.z);
}

// Turns the axes by a tick of spin, with Rodrigues' formula for a small angle. Adding the change,
// rather than multiplying by a matrix close to one, keeps rounding from shrinking them.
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

// A vector, shortened to the limit if it is longer.
INLINE Vec capped(Vec vector, float limit) {
    return scale(vector, limit / at_least(length(vector), limit));
}

// The speed along the nose, which is negative in reverse.
INLINE wide forward_speed(const Car *car) {
    return dot(car->velocity, car->axes.nose);
}

#endif
