// The driver. It steers for the target over whatever surface the car is on, and keeps the speed
// that gets there at T.
#ifndef MODEL_FLOWN_DRIVER_H
#define MODEL_FLOWN_DRIVER_H

#include "model/flown/play.h"

#define MOUTH_HALF_WIDTH 780.0f // uu, within which a car clears the posts
#define USUAL_TURN_RADIUS 450.0f
#define SHARP_TURN 1.2f       // rad
#define STEER_GAIN 5.0f       // per rad
#define STEER_FORESIGHT 0.07f // s of spin that it counts as already turned
#define SLIDE_FORESIGHT 0.2f
#define PACE_GAIN 8.0f         // uu/s² for each uu/s too slow
#define IDLE_THROTTLE 0.02f    // keeps the speed and the grip
#define THROTTLE_SETTLING 1.1f // s in which the throttle alone makes up half of its mean speed
#define WORTH_A_BURN 30.0f     // uu/s

// The way to the target from where the car is now.
typedef struct {
    Vec up, heading;     // the surface's normal, and the direction along it, in the world
    wide height;         // of the target above the car
    wide distance, turn; // the turn is in rad to the right, for the end of the car that leads
    wide gear;           // 1 forwards and -1 in reverse
    wide speed, pace;    // in that gear: the car's, and the one that it should have
    wide time_left;
} Course;

// Bends the way into or out of a goal round the post, and returns the uu that are left beyond it.
INLINE wide pass_goal_mouth(const Errand *errand, Vec position, Vec *gap) {
    const Arena *arena = &errand->world.arena;
    mask inside = wide_abs(position.y) > arena->back;
    mask crosses = inside ^ (wide_abs(errand->target.y) > arena->back);
    if (!any_lane(crosses))
        return splat(0);
    wide line = pick(pick(inside, position.y, errand->target.y) < 0, splat(-arena->back),
                     splat(arena->back));
    wide ahead = line - position.y;
    wide x = position.x + gap->x * clamp(ahead * gap->y / at_least(gap->y * gap->y, 1), 0, 1);
    mask blocked = crosses & (wide_abs(x) > MOUTH_HALF_WIDTH);
    Vec to_post = {clamp(x, -MOUTH_HALF_WIDTH, MOUTH_HALF_WIDTH) - position.x,
                   ahead + pick(ahead < 0, splat(-60), splat(60)), splat(0)};
    wide beyond = only(blocked, length(sub(*gap, to_post)));
    *gap = vec_pick(blocked, to_post, *gap);
    return beyond;
}

// The floor and a wall are one sheet, so a target on the other one lies further along this one.
INLINE Vec unrolled_gap(const Play *play, Vec up, wide height) {
    const wide *tactic = play->tactic;
    Vec gap = sub(play->pilot.aim, play->car.position);
    wide floor = at_least(up.z, 0), wall = 1 - wide_abs(up.z);
    gap.x += tactic[FLOOR_AIM_X] * floor;
    gap.y += tactic[FLOOR_AIM_Y] * floor;
    gap.z += (tactic[WALL_AIM_Z] - tactic[DESCENT] * at_least(height, 0)) * wall;
    return add_scaled(gap, up, -dot(gap, up));
}

// The speed that covers the distance by T, if it then gains as the tactic plans.
INLINE wide pace_for(const Play *play, const Course *course) {
    const wide *tactic = play->tactic;
    wide turn = wide_abs(course->turn), time = at_least(course->time_left, 0.04f);
    wide bend = turn * turn * turn * (1.0f / 6) / (1 + 0.07f * turn * turn);
    wide way = course->distance + bend * at_most(0.5f * course->distance, USUAL_TURN_RADIUS);
    wide driving = at_least(time - tactic[LEAD], 0);
    return (way - tactic[SHORT_BY] - tactic[SURGE] * driving * (time - 0.5f * driving)) / time;
}

// The course over the surface with the normal `up`.
INLINE Course find_course(const Play *play, const Errand *errand, Vec up) {
    const wide *tactic = play->tactic;
    const Car *car = &play->car;
    Course course = {.up = up, .time_left = splat((float)(errand->ticks - play->tick) * TICK)};
    course.height = dot(sub(play->pilot.aim, car->position), up);
    Vec gap = unrolled_gap(play, up, course.height);
    wide speed = forward_speed(car);
    wide driving = at_least(length(gap) - wide_abs(speed) * (tactic[LEAD] + 0.15f), 0);
    gap.x += tactic[SWING_X] * driving;
    gap.y += tactic[SWING_Y] * driving;
    wide beyond = pass_goal_mouth(errand, car->position, &gap);
    wide distance = length(gap);
    course.heading = scale(gap, 1 / at_least(distance, 1));
    course.distance = distance + beyond;

    wide ahead = dot(gap, car->axes.nose), aside = dot(gap, cross(up, car->axes.nose));
    mask backs = ((float)play->tick * TICK < tactic[REVERSE_TIME]) |
                 ((ahead < 0) & (course.distance < tactic[REVERSE_RANGE]));
    course.gear = allows(errand, MOVE_REVERSE) ? pick(backs, splat(-1), splat(1)) : splat(1);
    course.turn = signed_angle(aside * course.gear, ahead * course.gear);
    course.speed = speed * course.gear;
    course.pace = pace_for(play, &course);
    return course;
}

// The pace, less what a sharp turn or a target inside the turning circle asks for.
INLINE wide pace_in_turn(const Play *play, const Course *course) {
    const wide *tactic = play->tactic;
    wide turn = wide_abs(course->turn), sine = at_most(turn * (1 - 0.2f * at_most(turn, 2)), 1);
    mask inside = 2 * sine * tactic[TURN_CARE] >
                  tightest_curvature(wide_abs(course->speed)) * (course->distance + 50);
    wide pace = pick(turn > SHARP_TURN, wide_min(course->pace, tactic[TURN_SPEED]), course->pace);
    return pick(inside, wide_min(pace, at_least(course->speed - 300, 250)), pace);
}

// The throttle that brings the car to a pace, by coasting or braking if it is too fast.
INLINE wide throttle_for_pace(const Course *course, wide pace) {
    wide accel = (pace - course->speed) * PACE_GAIN;
    wide throttle =
        clamp(accel / at_least(engine_accel(wide_abs(course->speed)), 100), IDLE_THROTTLE, 1);
    mask coasts = (accel < -0.5f * COASTING_SHARE * BRAKE_ACCEL) & (course->up.z > 0.9f);
    mask brakes = (accel < -0.4f * BRAKE_ACCEL) & (course->speed > 2 * STOPPED_SPEED);
    return course->gear * pick(brakes, splat(-1), only(~coasts, throttle));
}

// Whether the throttle alone would leave the car short of its pace.
INLINE mask needs_more_than_throttle(const Course *course, wide pace) {
    wide share = course->time_left / (course->time_left + THROTTLE_SETTLING);
    wide mean = course->speed + 0.9f * share * at_least(THROTTLE_TOP_SPEED - course->speed, 0);
    return (pace > mean + WORTH_A_BURN) & (course->speed < TOP_SPEED - 10);
}

// The controls that a tactic holds at first, whatever the target.
INLINE Controls opening_controls(const Play *play) {
    const wide *tactic = play->tactic;
    wide time = splat((float)play->tick * TICK);
    return (Controls){.throttle = at_most(tactic[OPENING_THROTTLE], 1),
                      .steer = tactic[OPENING_STEER],
                      .boost = tactic[OPENING_THROTTLE] > 1.5f,
                      .handbrake = time < tactic[OPENING_SLIDE] * tactic[OPENING_TIME]};
}

// Whether to hop now, for a dodge that gains speed on the way.
INLINE mask wants_flip(const Play *play, const Course *course) {
    const wide *tactic = play->tactic;
    return (course->speed > tactic[FLIP_SPEED]) & (course->speed < TOP_SPEED - 100) &
           (wide_abs(course->turn) < tactic[FLIP_CONE]) &
           (course->time_left > tactic[FLIP_UNTIL] + tactic[LEAD]) & play->footing.planted &
           (course->up.z > 0.95f) & (course->pace > course->speed) & play->pilot.may_jump_again;
}

// The controls of a car on its wheels.
INLINE Controls drive(const Play *play, const Course *course) {
    const wide *tactic = play->tactic;
    const Car *car = &play->car;
    wide pace = pace_in_turn(play, course), turn = course->turn, spin = car->spin.z;
    wide way = pick(forward_speed(car) < -STOPPED_SPEED, splat(-1), splat(1));
    way = pick(wide_abs(course->speed) < STOPPED_SPEED, course->gear, way);
    wide to_go = wide_abs(turn) - SLIDE_FORESIGHT * pick(turn < 0, -spin, spin);
    Controls controls = {.throttle = throttle_for_pace(course, pace),
                         .steer = way * clamp(STEER_GAIN * (turn - STEER_FORESIGHT * spin), -1, 1),
                         .jump = wants_flip(play, course) & ~car->jump_down,
                         .boost = needs_more_than_throttle(course, pace) & (course->gear > 0) &
                                  (wide_abs(turn) < tactic[BOOST_CONE]) &
                                  (car->tank > tactic[BOOST_KEPT])};
    controls.handbrake = (to_go > tactic[SLIDE_ANGLE]) & (course->speed > 200) &
                         (controls.throttle * course->gear > 0);
    return controls_pick((float)play->tick * TICK < tactic[OPENING_TIME], opening_controls(play),
                         controls);
}

#endif
