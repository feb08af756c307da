#include "model/world/impact.h"

#define BOX_BOUNCE 0.3f
#define BOX_FRICTION 0.3f
#define OVERLAP_TURN_SHARE 0.1f
#define ROUNDS 5

// A direction in which a contact can push, and how hard it has. All is in the body frame.
typedef struct {
    Vec direction, lever, turn; // the last is the spin from a push of 1
    wide mass, goal, push;      // the goal is the speed that the point is to have along it
} Thrust;

INLINE Thrust thrust_along(const Body *body, const Contact *contact, Vec direction, wide goal) {
    Vec lever = cross(contact->point, direction), turn = per_inertia(body, lever);
    return (Thrust){direction, lever, turn, only(contact->touches, 1 / (1 + dot(lever, turn))),
                    goal};
}

INLINE wide speed_along(const Thrust *thrust, const Gain *motion) {
    return dot(thrust->direction, motion->velocity) + dot(thrust->lever, motion->spin);
}

// Brings the point's speed to its goal, as far as a whole push between the limits can.
INLINE void push_within(Thrust *thrust, Gain *motion, wide least, wide most) {
    wide wanted = thrust->push + (thrust->goal - speed_along(thrust, motion)) * thrust->mass;
    wide change = wide_min(wide_max(wanted, least), most) - thrust->push;
    thrust->push += change;
    motion->velocity = add_scaled(motion->velocity, thrust->direction, change);
    motion->spin = add_scaled(motion->spin, thrust->turn, change);
}

INLINE void mend_overlap(Car *car, const Footing *footing, const Body *body, int count) {
    Gain shift = {vec_splat(0, 0, 0), vec_splat(0, 0, 0)};
    for (int i = 0; i < count; i++) {
        const Contact *contact = &footing->box[i];
        Thrust out = thrust_along(body, contact, contact->normal,
                                  at_least(-contact->height, 0) * OVERLAP_MENDED);
        push_within(&out, &shift, splat(0), splat(INFINITY));
    }
    Axes axes = turned(&car->axes, scale(shift.spin, splat(OVERLAP_TURN_SHARE * TICK_RATE)));
    car->position = add(car->position, to_world(&car->axes, shift.velocity));
    car->axes = axes;
}

void PER_ISA(collide_box)(Car *car, Gain *pull, const Footing *footing, const Body *body) {
    int count = any_lane(footing->box[1].touches) ? 2 : 1;
    const Gain before = {to_body(&car->axes, car->velocity), car->spin};
    const Gain free = {add(before.velocity, to_body(&car->axes, pull->velocity)),
                       add(before.spin, pull->spin)};
    Thrust normals[BOX_CONTACTS], frictions[BOX_CONTACTS];
    for (int i = 0; i < count; i++) {
        const Contact *contact = &footing->box[i];
        normals[i] = thrust_along(body, contact, contact->normal, splat(0));
        wide closing = -speed_along(&normals[i], &before);
        normals[i].goal = only(closing > LEAST_BOUNCE_SPEED, BOX_BOUNCE * closing);
        Vec sliding = add(free.velocity, cross(free.spin, contact->point));
        sliding = add_scaled(sliding, contact->normal, -dot(sliding, contact->normal));
        frictions[i] = thrust_along(body, contact, unit(sliding), splat(0));
    }
    Gain motion = free;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < count; i++)
            push_within(&normals[i], &motion, splat(0), splat(INFINITY));
        for (int i = 0; i < count; i++) {
            wide grip = BOX_FRICTION * normals[i].push;
            push_within(&frictions[i], &motion, -grip, grip);
        }
    }
    pull->velocity = add(pull->velocity, to_world(&car->axes, sub(motion.velocity, free.velocity)));
    pull->spin = add(pull->spin, sub(motion.spin, free.spin));
    Vec normal = vec_pick(footing->box[0].touches, footing->box[0].normal, footing->box[1].normal);
    car->scrape = scale(to_world(&car->axes, normal), as_flag(footing->scraping));
    mend_overlap(car, footing, body, count);
}
