// A collision of two rigid bodies at a point, as the game's physics engine settles it: by pushing
// along the normal and against the sliding in turn, a few times over. All is in the body frame, and
// a push is the speed that it would give to the car's whole mass.
#ifndef MODEL_WORLD_IMPACT_H
#define MODEL_WORLD_IMPACT_H

#include "model/world/wheels.h"

#define LEAST_BOUNCE_SPEED 10.0f // uu/s; a slower impact does not bounce
#define OVERLAP_MENDED 0.8f      // the share of an overlap by which a tick moves the bodies apart
#define OVERLAP_TURN_SHARE 0.1f  // of the turn that such a move would give

// A direction in which a point of a body can be pushed, and what a push of 1 does to the body.
typedef struct {
    Vec direction, arm;
    Gain gain;
} Lever;

// How hard a contact has pushed in one direction.
typedef struct {
    wide mass; // the push that changes its speed by 1, or 0 where nothing touches
    wide goal; // the speed that it is to have
    wide total;
} Shove;

// The lever of a point of the car.
INLINE Lever car_lever(const Body *body, Vec point, Vec direction) {
    Vec arm = cross(point, direction);
    return (Lever){direction, arm, {direction, per_inertia(body, arm)}};
}

// The velocity of a point of a body.
INLINE Vec velocity_at(const Gain *motion, Vec point) {
    return add(motion->velocity, cross(motion->spin, point));
}

// The speed of a lever's point along its direction.
INLINE wide speed_along(const Lever *lever, const Gain *motion) {
    return dot(lever->direction, motion->velocity) + dot(lever->arm, motion->spin);
}

// The speed that a push of 1 gives to that point.
INLINE wide give_of(const Lever *lever) {
    return speed_along(lever, &lever->gain);
}

// Changes a body's motion by a push.
INLINE void apply_push(Gain *motion, const Lever *lever, wide push) {
    motion->velocity = add_scaled(motion->velocity, lever->gain.velocity, push);
    motion->spin = add_scaled(motion->spin, lever->gain.spin, push);
}

// The further push that brings a speed to its goal, as far as a total between the limits can.
INLINE wide shove_within(Shove *shove, wide speed, wide least, wide most) {
    wide wanted = shove->total + (shove->goal - speed) * shove->mass;
    wide change = between(wanted, least, most) - shove->total;
    shove->total += change;
    return change;
}

// Moves and turns the car out of an overlap, and leaves its motion as it is.
INLINE void shift_car(Car *car, const Gain *shift) {
    car->position = add(car->position, to_world(&car->axes, shift->velocity));
    car->axes = turned(&car->axes, scale(shift->spin, splat(OVERLAP_TURN_SHARE * TICK_RATE)));
}

// Settles what the box touches. The car's velocity and spin have the tick's `pull` yet to come,
// which this changes. It also moves the car out of any overlap, and sets its `scrape`.
void PER_ISA(collide_box)(Car *car, Gain *pull, const Footing *footing, const Body *body);

#endif
