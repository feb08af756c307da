// The six bodies: each one's box and wheels, in uu from the car's centre of mass.
#ifndef MODEL_WORLD_BODY_H
#define MODEL_WORLD_BODY_H

#include "model/core/stage.h"
#include "model/core/vec.h"

#define WHEEL_COUNT 4
#define SPRING_TRAVEL 12.0f // uu either way from rest
#define CONTACT_SHARE 0.02f
#define RAY_SHORTFALL 2.5f // uu by which a wheel's ray falls short of it at full stretch

typedef struct {
    float ahead, aside;
    float rest_length; // from the mount to the tread, with the spring at rest
} Wheel;

typedef struct {
    float half_box[3];
    float box_ahead, box_above; // the box's centre; the wheels are mounted at its height
    Wheel front, back;
    float edge_radius;    // of the box, against anything but the floor, the ceiling and a side wall
    float skin;           // the distance within which the box counts as touching
    float per_inertia[3]; // the car's mass over its moment of inertia, about each axis
} Body;

// The measures of one kind of body.
INLINE Body body_of(BodyKind kind) {
    // clang-format off
    static const Body bodies[BODY_COUNT] = {
        [BODY_OCTANE] = {{60.2535f, 43.3497f, 19.32955f}, 13.8757f, 20.755f,
                         {51.25f, 25.9f, 39.255f}, {-33.75f, 29.5f, 40.055f}},
        [BODY_DOMINUS] = {{65.2135f, 42.88995f, 16.9f}, 9, 15.75f,
                          {50.3f, 31.1f, 33.95f}, {-34.75f, 33, 35.35f}},
        [BODY_PLANK] = {{65.66f, 43.5852f, 15.9472f}, 9.00857f, 12.0942f,
                        {49.97f, 27.8f, 32.4242f}, {-35.43f, 20.28f, 32.9242f}},
        [BODY_BREAKOUT] = {{66.996f, 41.5105f, 16.4f}, 12.5f, 11.75f,
                           {51.5f, 26.67f, 31.2f}, {-35.75f, 35, 32.666f}},
        [BODY_HYBRID] = {{64.7595f, 42.34395f, 18.32955f}, 13.8757f, 20.755f,
                         {51.25f, 25.9f, 39.255f}, {-34, 29.5f, 40.055f}},
        [BODY_MERC] = {{61.61f, 39.60515f, 22.07955f}, 11.3757f, 21.505f,
                       {51.25f, 25.9f, 42.505f}, {-33.75f, 29.5f, 42.105f}},
    };
    // clang-format on
    Body body = bodies[kind];
    // The physics engine takes a skin of 2 uu off a box, and gives back at most a tenth of its
    // least half.
    body.edge_radius = fminf(2, 0.1f * body.half_box[2]);
    float shrink = 2 - body.edge_radius, squares[3];
    for (int axis = 0; axis < 3; axis++) {
        body.half_box[axis] -= shrink;
        squares[axis] = body.half_box[axis] * body.half_box[axis];
    }
    for (int axis = 0; axis < 3; axis++)
        body.per_inertia[axis] = 3 / (squares[(axis + 1) % 3] + squares[(axis + 2) % 3]);
    // It finds a contact within a share of the radius that the box can sweep.
    float offset = sqrtf(body.box_ahead * body.box_ahead + body.box_above * body.box_above);
    body.skin = CONTACT_SHARE * (sqrtf(squares[0] + squares[1] + squares[2]) + offset);
    return body;
}

// Wheels 0 and 1 are the front ones, and the odd ones are on the left.
INLINE Wheel wheel_of(const Body *body, int index) {
    Wheel wheel = index < 2 ? body->front : body->back;
    wheel.aside *= index % 2 ? -1.0f : 1.0f;
    return wheel;
}

// A wheel is a ray that points down from its mount, and this is how far it feels.
INLINE float ray_length(Wheel wheel) {
    return wheel.rest_length + SPRING_TRAVEL - RAY_SHORTFALL;
}

// The spin that a turning push gives, both in the body frame and per unit of the car's mass.
INLINE Vec per_inertia(const Body *body, Vec turning) {
    return (Vec){turning.x * body->per_inertia[0], turning.y * body->per_inertia[1],
                 turning.z * body->per_inertia[2]};
}

// The corner of the box that is lowest against a surface with this normal, in the body frame.
INLINE Vec lowest_corner(const Body *body, Vec normal) {
    Vec half = vec_splat(body->half_box[0], body->half_box[1], body->half_box[2]);
    return (Vec){body->box_ahead + pick(normal.x > 0, -half.x, half.x),
                 pick(normal.y > 0, -half.y, half.y),
                 body->box_above + pick(normal.z > 0, -half.z, half.z)};
}

#endif
