#include "model/world/hit.h"

#define BALL_LIGHTNESS 6.0f // the car's mass over the ball's
#define HIT_FRICTION 2.0f
#define KICK_LIFT 0.35f // of the height between the centres, that counts for the kick's direction
#define KICK_FORWARD 0.65f     // of that direction's part along the nose
#define FASTEST_KICKED 4600.0f // uu/s between the two
#define ROUNDS 10

// Both bodies' motion, in the car's body frame.
typedef struct {
    Gain car, ball;
} Motions;

// A push on the ball, and the opposite one on the car or on the arena.
typedef struct {
    Lever ball, car;
    Shove shove;
} Push;

INLINE Lever ball_lever(Vec point, Vec direction, wide radius) {
    Vec arm = cross(point, direction);
    wide inertia = BALL_INERTIA * at_least(radius * radius, SMALLEST_BALL_RADIUS);
    return (Lever){direction,
                   arm,
                   {scale(direction, splat(BALL_LIGHTNESS)), scale(arm, BALL_LIGHTNESS / inertia)}};
}

INLINE Push push_between(Lever ball, Lever car, mask touches) {
    return (Push){ball, car, {only(touches, 1 / at_least(give_of(&ball) + give_of(&car), TINY))}};
}

INLINE wide parting_speed(const Push *push, const Motions *motions) {
    return speed_along(&push->ball, &motions->ball) + speed_along(&push->car, &motions->car);
}

INLINE void push_apart(Push *push, Motions *motions, wide least, wide most) {
    wide change = shove_within(&push->shove, parting_speed(push, motions), least, most);
    apply_push(&motions->ball, &push->ball, change);
    apply_push(&motions->car, &push->car, change);
}

// The two pushes of one contact. `contact` is on the car, or else the arena has `body` NULL.
INLINE void set_pushes(Push pushes[2], const Contact *contact, const Body *body,
                       const Motions *free, wide radius) {
    Vec normal = contact->normal, on_ball = scale(normal, -radius);
    Vec sliding = velocity_at(&free->ball, on_ball);
    if (body)
        sliding = sub(sliding, velocity_at(&free->car, contact->point));
    const Vec directions[2] = {normal, unit(add_scaled(sliding, normal, -dot(sliding, normal)))};
    for (int i = 0; i < 2; i++) {
        Vec back = scale(directions[i], splat(body ? -1 : 0));
        Lever other =
            body ? car_lever(body, contact->point, back) : (Lever){back, back, {back, back}};
        pushes[i] =
            push_between(ball_lever(on_ball, directions[i], radius), other, contact->touches);
    }
}

INLINE Vec extra_kick(const Ball *ball, const Car *car) {
    static const float speeds[] = {500, 2300, 4600}, shares[] = {0.65f, 0.55f, 0.3f};
    Vec line = sub(ball->position, car->position);
    line.z *= KICK_LIFT;
    line = unit(line);
    line = unit(add_scaled(line, car->axes.nose, (KICK_FORWARD - 1) * dot(line, car->axes.nose)));
    wide speed = at_most(length(sub(ball->velocity, car->velocity)), FASTEST_KICKED),
         share = splat(shares[0]);
    for (int i = 0; i < 2; i++)
        share += (clamp(speed, speeds[i], speeds[i + 1]) - speeds[i]) *
                 ((shares[i + 1] - shares[i]) / (speeds[i + 1] - speeds[i]));
    return scale(line, speed * share);
}

// Each body gives way by its share.
INLINE void mend_overlap(Ball *ball, Car *car, const Push *push, const Contact *touch) {
    wide out = OVERLAP_MENDED * at_least(-touch->height, 0) * push->shove.mass;
    ball->position =
        add_scaled(ball->position, to_world(&car->axes, push->ball.gain.velocity), out);
    shift_car(car, &(Gain){scale(push->car.gain.velocity, out), scale(push->car.gain.spin, out)});
}

void PER_ISA(hit_ball)(Ball *ball, Car *car, Gain *pull, const Contact *touch, mask kicks,
                       const World *world, wide gravity, wide radius) {
    Ball untouched = *ball;
    ball_tick(&untouched, &world->arena, gravity, radius);
    ball_drag(ball);
    const Axes axes = car->axes;
    BallContact arena = PER_ISA(ball_contact)(&world->arena, &ball->position, radius);
    Vec kick = scale(extra_kick(ball, car), as_flag(kicks));
    wide closing = -dot(ball->velocity, arena.normal);
    ball_fall(ball, gravity);

    const Motions free = {
        {to_body(&axes, add(car->velocity, pull->velocity)), add(car->spin, pull->spin)},
        {to_body(&axes, ball->velocity), to_body(&axes, ball->spin)}};
    Push hit[2], bounce[2];
    set_pushes(hit, touch, &world->body, &free, radius);
    set_pushes(bounce, &(Contact){arena.touches, .normal = to_body(&axes, arena.normal)}, NULL,
               &free, radius);
    bounce[0].shove.goal = only(closing > LEAST_BOUNCE_SPEED, BALL_BOUNCE * closing);
    Motions motions = free;
    for (int round = 0; round < ROUNDS; round++) {
        push_apart(&hit[0], &motions, splat(0), splat(INFINITY));
        push_apart(&bounce[0], &motions, splat(0), splat(INFINITY));
        wide grip = HIT_FRICTION * hit[0].shove.total,
             arena_grip = BALL_FRICTION * bounce[0].shove.total;
        push_apart(&hit[1], &motions, -grip, grip);
        push_apart(&bounce[1], &motions, -arena_grip, arena_grip);
    }

    pull->velocity =
        add(pull->velocity, to_world(&axes, sub(motions.car.velocity, free.car.velocity)));
    pull->spin = add(pull->spin, sub(motions.car.spin, free.car.spin));
    ball->velocity = to_world(&axes, motions.ball.velocity);
    ball->spin = to_world(&axes, motions.ball.spin);
    ball->position = add_scaled(ball->position, arena.escape, as_flag(arena.touches));
    mend_overlap(ball, car, &hit[0], touch);
    ball_move(ball);
    ball->velocity = add(ball->velocity, kick);
    ball_cap(ball);
    copy_lanes(ball, &untouched, sizeof untouched, ~touch->touches);
}
