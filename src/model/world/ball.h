// A ball per lane, and its tick. No lane depends on another.
//
// A tick is ball_drag, ball_contact, ball_bounce, ball_fall, ball_move and ball_cap, in that order.
// A car's hit is settled beside the bounce, and its extra impulse comes just before the cap.
#ifndef MODEL_WORLD_BALL_H
#define MODEL_WORLD_BALL_H

#include "model/world/impact.h"

#define BALL_TOP_SPEED 6000.0f     // uu/s
#define BALL_TOP_SPIN 6.0f         // rad/s
#define BALL_DRAG 0.99974620548f   // of the velocity that a tick leaves, which is 0.97 a second
#define BALL_BOUNCE 0.6f           // against the arena
#define BALL_FRICTION 0.35f        // against the arena
#define BALL_INERTIA 0.4f          // per mass and radius squared, as of a solid sphere
#define SMALLEST_BALL_RADIUS 0.01f // uu; it keeps a divisor from zero

typedef struct {
    Vec position, velocity;
    Vec spin; // in the world's frame
} Ball;

// All that a ball touches of the arena in one tick, which the game settles as one contact.
typedef struct {
    mask touches;
    Vec normal; // the mean of the facets' normals, of length 1
    Vec escape; // the move that takes the ball most of the way out of any overlap
} BallContact;

// The distance from the centre within which a surface counts as touching.
INLINE wide ball_reach(wide radius) {
    return 1.02f * radius + 0.08f;
}

// Whether a ball at this y is wholly in a goal, if the arena has any.
INLINE mask ball_in_goal(const Arena *arena, wide y, wide radius) {
    return arena->has_goals ? wide_abs(y) >= GOAL_MOUTH + radius : (mask){0};
}

// Slows the ball by a tick of air.
INLINE void ball_drag(Ball *ball) {
    ball->velocity = scale(ball->velocity, splat(BALL_DRAG));
}

// What a ball at this place touches. The arena `none` has a floor.
BallContact PER_ISA(ball_contact)(const Arena *arena, const Vec *position, wide radius);

// Whether a ball may touch a wall, a ramp or a goal. It takes each curve for its chord.
INLINE mask ball_by_walls(const Arena *arena, Vec position, wide radius) {
    wide reach = ball_reach(radius);
    wide clearance = wall_clearance(arena, position) - (reach + CORNER_BULGE);
    wide past_ramps =
        wide_min(position.z - SIDE_RAMP, (arena->ceiling - CEILING_RAMP) - position.z);
    return (clearance < 0) | (clearance + past_ramps < 0.4143f * reach);
}

// What a ball that is not by the walls touches.
INLINE BallContact level_contact(const Arena *arena, Vec position, wide radius) {
    Facet level = level_facet(arena, position);
    return (BallContact){level.height < ball_reach(radius), level.normal,
                         scale(level.normal, OVERLAP_MENDED * at_least(radius - level.height, 0))};
}

// Bounces the ball, or lets it slide or roll. It allows for the tick's fall, which is yet to come.
INLINE void ball_bounce(Ball *ball, const BallContact *contact, wide gravity, wide radius) {
    Vec normal = contact->normal, free = ball->velocity;
    free.z += gravity * TICK;
    wide closing = -dot(ball->velocity, normal), rising = dot(free, normal);
    wide push = at_least(only(closing > LEAST_BOUNCE_SPEED, BALL_BOUNCE * closing) - rising, 0);
    Vec slip = add_scaled(add_scaled(free, normal, -rising), cross(normal, ball->spin), radius);
    // Friction takes this share of the slip, which stops it, unless the push is too weak for that.
    wide grip = splat(BALL_INERTIA / (1 + BALL_INERTIA)), most = BALL_FRICTION * push;
    mask slides = contact->touches & (grip * grip * dot(slip, slip) > most * most);
    if (any_lane(slides))
        grip = pick(slides, most / length(slip), grip);
    Vec friction = scale(slip, grip);
    wide per_lever = 1 / (BALL_INERTIA * at_least(radius, SMALLEST_BALL_RADIUS));
    mask touches = contact->touches;
    ball->position = vec_pick(touches, add(ball->position, contact->escape), ball->position);
    ball->velocity =
        vec_pick(touches, sub(add_scaled(ball->velocity, normal, push), friction), ball->velocity);
    ball->spin =
        vec_pick(touches, add_scaled(ball->spin, cross(normal, friction), per_lever), ball->spin);
}

// Adds a tick of gravity.
INLINE void ball_fall(Ball *ball, wide gravity) {
    ball->velocity.z += gravity * TICK;
}

// Moves the ball on by a tick of its velocity.
INLINE void ball_move(Ball *ball) {
    ball->position = add_scaled(ball->position, ball->velocity, splat(TICK));
}

// The same as `capped`, but quicker where no lane is over the limit.
INLINE Vec seldom_capped(Vec vector, float limit) {
    mask over = dot(vector, vector) > limit * limit * 1.000001f;
    return any_lane(over) ? vec_pick(over, capped(vector, limit), vector) : vector;
}

// Holds the speed and the spin to the game's limits.
INLINE void ball_cap(Ball *ball) {
    ball->velocity = seldom_capped(ball->velocity, BALL_TOP_SPEED);
    ball->spin = seldom_capped(ball->spin, BALL_TOP_SPIN);
}

// Moves a ball that no car touches on by a tick.
INLINE void ball_tick(Ball *ball, const Arena *arena, wide gravity, wide radius) {
    ball_drag(ball);
    BallContact contact = level_contact(arena, ball->position, radius);
    if (__builtin_expect(any_lane(ball_by_walls(arena, ball->position, radius)), 0)) {
        Vec position = ball->position; // a copy, so that the ball can stay in registers
        contact = PER_ISA(ball_contact)(arena, &position, radius);
    }
    if (any_lane(contact.touches))
        ball_bounce(ball, &contact, gravity, radius);
    ball_fall(ball, gravity);
    ball_move(ball);
    ball_cap(ball);
}

#endif
