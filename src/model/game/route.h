// One way to drive to a point: brake, turn, run straight, and perhaps turn again onto a heading.
// Places are in the car's frame, with x ahead, and mirrored so that the first turn is towards +y.
#ifndef MODEL_GAME_ROUTE_H
#define MODEL_GAME_ROUTE_H

#include "model/game/fitted.h"
#include "model/game/straight.h"
#include "model/world/arena.h"

#define TURN_LEGS 3
#define LEAST_TURN (-0.1f) // rad; a turn the wrong way by less than this is not a full circle

// For guessing how long a turn takes.
#define USUAL_SPIN 2.2f       // rad/s at full steer
#define USUAL_BURN 0.7f       // s of boost in a turn
#define SETTLED_SPEED 1200.0f // uu/s that full steer and throttle tend to
#define SETTLING_SHARE 0.4f   // of the way there that half a turn gets
#define STANDING_START 0.12f  // s more from rest, fading to none by ROLLING_SPEED
#define ROLLING_SPEED 800.0f  // uu/s

// A place or a direction on the floor.
typedef struct {
    wide x, y;
} Flat;

// The place at a distance from another, in a direction.
INLINE Flat along(Flat from, Flat direction, wide distance) {
    return (Flat){from.x + direction.x * distance, from.y + direction.y * distance};
}

// A quarter turn from +x towards +y.
INLINE Flat left_of(Flat a) {
    return (Flat){-a.y, a.x};
}

// Turns `a` by the angle of the unit vector `by`.
INLINE Flat rotated(Flat a, Flat by) {
    return (Flat){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

// Turns `a` back by that angle.
INLINE Flat rotated_back(Flat a, Flat by) {
    return rotated(a, (Flat){by.x, -by.y});
}

// The Euclidean length.
INLINE wide flat_length(Flat a) {
    return wide_sqrt(a.x * a.x + a.y * a.y);
}

// The angle of a direction, within a full turn up from `least`, which is from -pi to 0.
INLINE wide angle_from(Flat direction, wide least) {
    wide angle = wide_angle(wide_abs(direction.y), direction.x);
    return pick(direction.y < 0, only(-angle < least, splat(2 * PI)) - angle, angle);
}

// Where a car starts and where it must get to.
typedef struct {
    const Arena *arena;
    Flat origin, x_axis, y_axis; // the frame, in the world
    Flat goal, approach;
    wide speed, tank, boost_accel, tolerance;
    wide room; // uu that the car can drive before it could meet a wall
} Trip;

// How the first turn is driven, and when the boost comes on.
typedef struct {
    wide brake_to;     // uu/s
    float speed_limit; // uu/s, in the turn
    wide exit_boost;   // s before the turn's end from which the car may boost
} TurnStyle;

// The last turn.
typedef struct {
    wide radius; // positive to the left, and 0 for none
    Flat heading;
    wide speed;       // the fastest that the car may enter it
    wide delay, loss; // s, and s/rad
} Finish;

// The car on its way, with the time, path length and angle that it has used so far.
typedef struct {
    Flat place, heading;
    wide speed, tank, time, length, angle;
} Pose;

// The straight line that joins two turning circles.
typedef struct {
    Flat heading; // relative to the pose's, and not of unit length
    wide length;
    wide overlap; // how far the circles are from having such a line, or 0
} Tangent;

typedef struct {
    const Trip *trip;
    TurnStyle style;
    Finish finish;

    // What drive_routes finds. The time is infinite where the route does not work.
    wide time, length, arrival_speed;
    Flat heading; // of the straight

    Pose pose;
    Flat centre;       // of the last turn
    wide radius, spin; // of the first turn: at first a guess, and then the radius that it ends on
    Tangent line;      // from that circle
    wide leg_speed, leg_angle;
    wide turn_duration, distance_left;
    mask works;
} Route;

// The curvature that a turn at full steer holds.
INLINE wide curvature(wide speed) {
    return GRIP * tightest_curvature(speed);
}

// Whether a car can be at a place. The goals are open, and ramps count as floor, since a car can
// ride up them.
INLINE mask in_bounds(const Trip *trip, Flat place) {
    Flat world = along(along(trip->origin, trip->x_axis, place.x), trip->y_axis, place.y);
    mask inside = wall_clearance(trip->arena, (Vec){world.x, world.y, splat(0)}) >= 0;
    if (trip->arena->has_goals && any_lane(~inside))
        inside |= (wide_abs(world.x) <= GOAL_HALF_WIDTH) & (wide_abs(world.y) <= GOAL_BACK);
    return inside;
}

// Like in_bounds, but it skips the test while the car cannot yet have reached a wall.
INLINE mask still_in_bounds(const Trip *trip, const Pose *pose) {
    mask near = pose->length > trip->room;
    return any_lane(near) ? ~near | in_bounds(trip, pose->place) : ~near;
}

// Moves the pose along an arc of up to about 2 rad.
INLINE void move(Pose *pose, wide time, wide mean_speed, wide angle) {
    wide half = 0.5f * angle, s = half * half, length = mean_speed * time;
    wide sinc = 1 + s * (-1.0f / 6 + s * (1.0f / 120));
    Flat half_turn = {1 + s * (-0.5f + s * (1.0f / 24 - s * (1.0f / 720))), half * sinc};
    Flat chord = rotated(pose->heading, half_turn);
    pose->place = along(pose->place, chord, length * sinc);
    pose->heading = rotated(chord, half_turn);
    pose->time += time;
    pose->length += length;
    pose->angle += angle;
}

// The throttle's acceleration at full steer, less the turn's drag.
INLINE wide push_in_turn(wide speed) {
    wide throttle = ENGINE_ACCEL - THROTTLE_FADE * speed;
    return at_least(throttle, 0) - TURN_DRAG * speed;
}

// Changes the speed over `time`, after which `remaining` is left of the turn. Returns its mean.
INLINE wide accelerate(Route *route, wide time, wide remaining) {
    Pose *pose = &route->pose;
    const TurnStyle *style = &route->style;
    wide push = push_in_turn(pose->speed);
    wide burn = at_least(wide_min(style->exit_boost - remaining, time), 0);
    burn = wide_min(burn, pose->tank);
    wide boost = route->trip->boost_accel * burn;
    wide mean = clamp(pose->speed + 0.5f * (push * time + boost), 0, style->speed_limit);
    pose->speed = clamp(pose->speed + push_in_turn(mean) * time + boost, 0, style->speed_limit);
    pose->tank -= burn;
    return mean;
}

// Finds the line from a left turning circle to the last turn's.
INLINE void find_tangent(Route *route) {
    wide radius = route->radius;
    Flat between =
        rotated_back(along(route->centre, route->pose.place, splat(-1)), route->pose.heading);
    between.y -= radius;
    wide offset = radius - route->finish.radius;
    wide squared = between.x * between.x + between.y * between.y;
    wide length = wide_sqrt(at_least(squared - offset * offset, 0));
    route->line = (Tangent){rotated(between, (Flat){length, offset}), length,
                            at_least(wide_abs(offset) - wide_sqrt(squared), 0)};
}

// Starts the route, by braking to the style's speed while already turning.
INLINE void brake(Route *route) {
    const Trip *trip = route->trip;
    wide speed = wide_min(trip->speed, route->style.brake_to);
    wide time = (trip->speed - speed) * (1 / BRAKE_ACCEL);
    // Member by member, since compilers clear a whole struct with a slow string instruction.
    Pose *pose = &route->pose;
    pose->place.x = pose->place.y = pose->time = pose->length = pose->angle = splat(0);
    pose->heading.x = splat(1);
    pose->heading.y = splat(0);
    pose->speed = speed;
    pose->tank = trip->tank;
    route->works = ~(mask){0};
    if (any_lane(time > 0)) {
        move(pose, time, 0.5f * (trip->speed + speed), BRAKING_SPIN * time);
        route->works = (time == 0) | still_in_bounds(trip, pose);
    }
    route->centre = along(trip->goal, left_of(route->finish.heading), route->finish.radius);
}

// Guesses the first turn's radius and spin. A rough guess will do, since `leave_turn` makes good
// the difference on the last circle.
INLINE void guess_circle(Route *route) {
    const Pose *pose = &route->pose;
    wide burn = at_most(wide_min(pose->tank, 0.5f * route->style.exit_boost), USUAL_BURN);
    wide typical = pose->speed + SETTLING_SHARE * (SETTLED_SPEED - pose->speed) +
                   0.5f * route->trip->boost_accel * burn;
    typical = at_most(typical, route->style.speed_limit);
    wide bend = curvature(typical);
    route->radius = 1 / bend;
    route->spin = at_most(typical * bend, USUAL_SPIN);
}

// Guesses how long the first turn lasts, from the angle to the tangent.
INLINE void guess_turn_duration(Route *route) {
    const Pose *pose = &route->pose;
    wide angle = angle_from(route->line.heading, LEAST_TURN - pose->angle);
    wide slow_start =
        at_most(0.5f * angle, STANDING_START) * at_least(1 - pose->speed * (1 / ROLLING_SPEED), 0);
    route->turn_duration = at_least(angle / route->spin + slow_start, 0);
}

// Drives on straight until the steering bites.
INLINE void await_steering(Route *route) {
    wide lag = at_most(route->turn_duration, STEER_LAG);
    wide length = lag * accelerate(route, lag, route->turn_duration);
    Pose *pose = &route->pose;
    pose->place = along(pose->place, pose->heading, length);
    pose->time += lag;
    pose->length += length;
}

// The duration of each leg of the first turn.
INLINE wide leg_time(const Route *route) {
    return route->turn_duration * (1.0f / TURN_LEGS);
}

// Finds the next leg's mean speed and angle.
INLINE void pace_leg(Route *route, int legs_left) {
    wide leg = leg_time(route);
    route->leg_speed = accelerate(route, leg, leg * (float)legs_left);
    route->leg_angle = route->leg_speed * leg * curvature(route->leg_speed);
}

// Moves the car along that leg.
INLINE void drive_leg(Route *route) {
    move(&route->pose, leg_time(route), route->leg_speed, route->leg_angle);
    route->works &= still_in_bounds(route->trip, &route->pose);
}

// Takes the circle that the car is on at the end of the legs.
INLINE void find_last_circle(Route *route) {
    route->radius = 1 / curvature(route->pose.speed);
}

// The vector scaled to length 1.
INLINE Flat flat_direction(Flat a) {
    wide per_length = 1 / at_least(flat_length(a), TINY);
    return (Flat){a.x * per_length, a.y * per_length};
}

// Turns on to the tangent, and finds the distance left from there.
INLINE void leave_turn(Route *route) {
    const Pose *pose = &route->pose;
    wide radius = route->radius, tolerance = route->trip->tolerance;
    Tangent line = route->line;
    wide rest_of_turn = angle_from(line.heading, LEAST_TURN - at_most(pose->angle, 1));
    wide spare = tolerance * tolerance - line.overlap * line.overlap;
    wide to_shed = pose->speed * pose->speed - route->finish.speed * route->finish.speed;
    route->works &= (spare >= 0) & (to_shed <= (2 * BRAKE_ACCEL) * line.length);
    route->heading = rotated(flat_direction(line.heading), pose->heading);
    route->distance_left = radius * rest_of_turn + line.length - wide_sqrt(at_least(spare, 0));
    route->time = pose->time;
}

// Adds the turn onto the heading asked for, and checks that it stays in the arena.
INLINE void take_last_turn(Route *route) {
    const Finish *finish = &route->finish;
    Flat turn = rotated_back(finish->heading, route->heading);
    turn.y = pick(finish->radius < 0, -turn.y, turn.y);
    wide angle = angle_from(turn, splat(3 * LEAST_TURN));
    route->distance_left += wide_abs(finish->radius) * angle;
    route->time += finish->delay + finish->loss * wide_abs(angle);

    Flat halfway = flat_direction(along(route->heading, finish->heading, splat(1)));
    Flat start = along(route->centre, left_of(route->heading), -finish->radius);
    Flat middle =
        along(route->centre, left_of(halfway), pick(angle > PI, finish->radius, -finish->radius));
    route->works &= in_bounds(route->trip, start) & in_bounds(route->trip, middle);
}

// Drives the distance that is left. One under zero means that the car arrived during its turn.
INLINE void finish_straight(Route *route) {
    const Pose *pose = &route->pose;
    wide distance = route->distance_left;
    Straight straight =
        drive_straight(at_least(distance, 0), pose->speed, pose->tank, route->trip->boost_accel);
    wide fastest = at_least(wide_max(pose->speed, route->trip->speed), 1);
    wide time = route->time + straight.time + at_most(distance, 0) / fastest;
    route->time = pick(route->works, time, splat(INFINITY));
    route->length = pose->length + distance;
    route->arrival_speed = straight.speed;
}

// Finds the time of each route. Each step is one chain of arithmetic. Keeping it short, and taking
// all routes through it together, lets the processor overlap them.
INLINE void drive_routes(Route routes[], int count, bool finishes) {
    for (int i = 0; i < count; i++)
        brake(&routes[i]);
    for (int i = 0; i < count; i++)
        guess_circle(&routes[i]);
    for (int i = 0; i < count; i++)
        find_tangent(&routes[i]);
    for (int i = 0; i < count; i++)
        guess_turn_duration(&routes[i]);
    for (int i = 0; i < count; i++)
        await_steering(&routes[i]);
    for (int legs_left = TURN_LEGS - 1; legs_left >= 0; legs_left--) {
        for (int i = 0; i < count; i++)
            pace_leg(&routes[i], legs_left);
        for (int i = 0; i < count; i++)
            drive_leg(&routes[i]);
    }
    for (int i = 0; i < count; i++)
        find_last_circle(&routes[i]);
    for (int i = 0; i < count; i++)
        find_tangent(&routes[i]);
    for (int i = 0; i < count; i++)
        leave_turn(&routes[i]);
    for (int i = 0; i < count && finishes; i++)
        take_last_turn(&routes[i]);
    for (int i = 0; i < count; i++)
        finish_straight(&routes[i]);
}

#endif
