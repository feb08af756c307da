// A car's hit on the ball: a rigid collision, and an extra kick that the game adds to it.
#ifndef MODEL_WORLD_HIT_H
#define MODEL_WORLD_HIT_H

#include "model/world/ball.h"

// The point of the box that is nearest to the ball, in the body frame. The normal points at the
// ball, and the height is the distance between the two surfaces, which is negative in an overlap.
INLINE Contact box_against_ball(const Car *car, const Body *body, Vec ball, wide radius) {
    Vec centre = to_body(&car->axes, sub(ball, car->position));
    float edge = body->edge_radius;
    const float *half = body->half_box;
    Vec core = {
        clamp(centre.x, body->box_ahead - half[0] + edge, body->box_ahead + half[0] - edge),
        clamp(centre.y, edge - half[1], half[1] - edge),
        clamp(centre.z, body->box_above - half[2] + edge, body->box_above + half[2] - edge)};
    Vec out = sub(centre, core);
    wide distance = length(out);
    Vec normal = scale(out, 1 / at_least(distance, TINY));
    return (Contact){distance - edge < ball_reach(radius), add_scaled(core, normal, splat(edge)),
                     normal, distance - edge - radius};
}

// Whether a wheel's ray ends in the ball. The car would then stand on it, which is not simulated.
INLINE mask wheel_on_ball(const Car *car, const Body *body, Vec ball, wide radius) {
    Vec centre = to_body(&car->axes, sub(ball, car->position));
    centre.y = wide_abs(centre.y);
    mask on = {0};
    for (int i = 0; i < WHEEL_COUNT; i += 2) {
        Wheel wheel = wheel_of(body, i);
        Vec out =
            sub(centre, vec_splat(wheel.ahead, wheel.aside, body->box_above - ray_length(wheel)));
        on |= (dot(out, out) < radius * radius) & (centre.z < body->box_above);
    }
    return on;
}

// A tick of a ball that a car may be touching, between that car's car_forces and car_move. It
// changes the car's `pull`. The extra kick is given only in the lanes in `kicks`, since the game
// gives none in two ticks running.
void PER_ISA(hit_ball)(Ball *ball, Car *car, Gain *pull, const Contact *touch, mask kicks,
                       const World *world, wide gravity, wide radius);

#endif
