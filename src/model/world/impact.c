#include "model/world/impact.h"

#define BOX_BOUNCE 0.3f
#define BOX_FRICTION 0.3f
#define ROUNDS 5

// A push of the arena on the box.
typedef struct {
    Lever lever;
    Shove shove;
} BoxPush;

INLINE BoxPush push_along(const Body *body, const Contact *contact, Vec direction) {
    Lever lever = car_lever(body, contact->point, direction);
    return (BoxPush){lever, {only(contact->touches, 1 / at_least(give_of(&lever), TINY))}};
}

INLINE void push_box(BoxPush *push, Gain *motion, wide least, wide most) {
    apply_push(motion, &push->lever,
               shove_within(&push->shove, speed_along(&push->lever, motion), least, most));
}

INLINE void mend_overlap(Car *car, const Footing *footing, const Body *body, int count) {
    Gain shift = {vec_splat(0, 0, 0), vec_splat(0, 0, 0)};
    for (int i = 0; i < count; i++) {
        const Contact *contact = &footing->box[i];
        BoxPush out = push_along(body, contact, contact->normal);
        out.shove.goal = at_least(-contact->height, 0) * OVERLAP_MENDED;
        push_box(&out, &shift, splat(0), splat(INFINITY));
    }
    shift_car(car, &shift);
}

void PER_ISA(collide_box)(Car *car, Gain *pull, const Footing *footing, const Body *body) {
    int count = any_lane(footing->box[1].touches) ? 2 : 1;
    const Gain before = {to_body(&car->axes, car->velocity), car->spin};
    const Gain free = {add(before.velocity, to_body(&car->axes, pull->velocity)),
                       add(before.spin, pull->spin)};
    BoxPush normals[BOX_CONTACTS], frictions[BOX_CONTACTS];
    for (int i = 0; i < count; i++) {
        const Contact *contact = &footing->box[i];
        normals[i] = push_along(body, contact, contact->normal);
        wide closing = -speed_along(&normals[i].lever, &before);
        normals[i].shove.goal = only(closing > LEAST_BOUNCE_SPEED, BOX_BOUNCE * closing);
        Vec sliding = velocity_at(&free, contact->point);
        sliding = add_scaled(sliding, contact->normal, -dot(sliding, contact->normal));
        frictions[i] = push_along(body, contact, unit(sliding));
    }
    Gain motion = free;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < count; i++)
            push_box(&normals[i], &motion, splat(0), splat(INFINITY));
        for (int i = 0; i < count; i++) {
            wide grip = BOX_FRICTION * normals[i].shove.total;
            push_box(&frictions[i], &motion, -grip, grip);
        }
    }
    pull->velocity = add(pull->velocity, to_world(&car->axes, sub(motion.velocity, free.velocity)));
    pull->spin = add(pull->spin, sub(motion.spin, free.spin));
    Vec normal = vec_pick(footing->box[0].touches, footing->box[0].normal, footing->box[1].normal);
    car->scrape = scale(to_world(&car->axes, normal), as_flag(footing->scraping));
    mend_overlap(car, footing, body, count);
}
