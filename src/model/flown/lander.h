// What a car does in the air before its last flight: it may dodge for speed, and then lands on its
// wheels, facing the way that it will drive.
#ifndef MODEL_FLOWN_LANDER_H
#define MODEL_FLOWN_LANDER_H

#include "model/flown/driver.h"

#define LANDING_FORESIGHT 0.3f // s
#define LEVELS_OUT 0.3f        // s before it lands
#define LANDING_DARING 0.9f

// The surface that the car is falling towards, and the car's height above it. It never plans to
// land on the ceiling.
INLINE Facet landing_surface(const Car *car, const Arena *arena) {
    Vec ahead = scale(car->velocity, splat(LANDING_FORESIGHT));
    Facet facet = facet_within(arena, add(car->position, ahead), splat(CAR_REACH));
    mask usable = (facet.normal.z > -0.3f) & (facet.height < CAR_REACH);
    facet.height -= dot(ahead, facet.normal);
    return facet_pick(usable, facet, (Facet){vec_splat(0, 0, 1), car->position.z});
}

// Presses the jump button, with the sticks for a dodge along a level direction turned by `angle`.
INLINE Controls dodge_towards(const Car *car, Vec direction, wide angle, Controls controls) {
    Vec ahead = flat_unit(car->axes.nose);
    SinCos turn = wide_sincos(angle);
    Vec stick = {flat_dot(ahead, direction), flat_cross(ahead, direction), splat(0)};
    // A dodge is stronger sideways and backwards, so those parts need less of the stick.
    wide speed = forward_speed(car), haste = wide_abs(speed) * (1 / TOP_SPEED);
    stick.x /= 1 + only(stick.x * speed < 0, BACK_DODGE_GAIN * haste);
    stick.y /= 1 + SIDE_DODGE_GAIN * haste;
    stick.x += as_flag(flat_dot(stick, stick) == 0);
    stick = unit(stick);
    controls.pitch = -(stick.x * turn.cos - stick.y * turn.sin);
    controls.yaw = stick.x * turn.sin + stick.y * turn.cos;
    controls.roll = splat(0);
    controls.jump = ~(mask){0};
    return controls;
}

// Whether a press of the jump button now would be a dodge that the play may make.
INLINE mask may_dodge(const Play *play) {
    const Car *car = &play->car;
    return may_air_jump(&play->pilot, car) & ~car->jump_down & ~play->footing.touching &
           (car->hold_ticks == 0);
}

// Turns the nose to a direction and the roof to another, both in the world.
INLINE void turn_to(const Car *car, Vec nose, Vec roof, Controls *controls) {
    nose = to_body(&car->axes, nose);
    roof = to_body(&car->axes, roof);
    wide per_sine = wide_sqrt(at_least(2 - 2 * nose.x, 0) / at_least(1 - nose.x * nose.x, 1e-6f));
    wide daring = splat(LANDING_DARING);
    controls->pitch = stick_for(nose.z * per_sine, -car->spin.y, daring, PITCH_TORQUE);
    controls->yaw = stick_for((nose.y + 1e-3f) * per_sine, car->spin.z, daring, YAW_TORQUE);
    controls->roll = stick_for(signed_angle(roof.y, roof.z), -car->spin.x, daring, ROLL_TORQUE);
}

// The controls of a car that is in the air, `height` above the surface of its course.
INLINE Controls land(const Play *play, const Course *course, wide height) {
    const wide *tactic = play->tactic;
    const Car *car = &play->car;
    wide sinking = -dot(car->velocity, course->up);
    Vec drift = add_scaled(car->velocity, course->up, sinking);
    drift = scale(drift, (1 - tactic[FACING]) / at_least(length(drift), 500));
    mask high = height > 70 + LEVELS_OUT * at_least(sinking, 0);
    Vec line = unit(add_scaled(drift, course->heading, tactic[FACING] + 0.01f));
    line = unit(add_scaled(scale(line, course->gear), course->up, -only(high, tactic[DIVE])));

    wide towards = dot(car->axes.nose, course->heading);
    Controls controls = {.throttle = pick(towards < 0, splat(LEAST_THROTTLE), splat(1)),
                         .steer = splat(0)};
    turn_to(car, line, course->up, &controls);
    wide closing = dot(car->velocity, course->heading);
    mask in_line = wide_max(towards, only(high & (tactic[DIVE] > 0), dot(car->axes.nose, line))) >
                   tactic[AIR_CONE];
    controls.boost = in_line & (course->pace > closing) & (closing < TOP_SPEED - 20) &
                     (car->tank > tactic[BOOST_KEPT]);
    controls.throttle = only(~controls.boost, controls.throttle);
    mask cancels = car->dodge_ticks * TICK > tactic[FLIP_CANCEL];
    wide against = pick(car->dodge_forward > 0, splat(1), splat(-1));
    controls.pitch = pick(dodging(car), only(cancels, against), controls.pitch);

    mask flips = may_dodge(play) & (tactic[FLIP_SPEED] < TOP_SPEED) &
                 (play->air_ticks * TICK >= tactic[FLIP_DELAY]) & (course->pace > closing);
    if (any_lane(flips))
        controls = controls_pick(
            flips, dodge_towards(car, course->heading, tactic[FLIP_ANGLE], controls), controls);
    return controls;
}

#endif
