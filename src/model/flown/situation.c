#include "model/flown/situation.h"

#include "model/shared/tank.h"

#define USUAL_ACCEL 1100.0f   // uu/s², over a whole play
#define USUAL_SHOT 1600.0f    // uu/s
#define BALL_SPEED_KEPT 0.7f  // about what a hit leaves of the ball's own velocity
#define CAR_DRAG_ON_BALL 0.2f // and what it adds along the car's course
#define GOAL_AIM_WIDTH 400.0f // uu either side of a goal's middle
#define USUAL_OVERLAP 15.0f   // uu

Wall PER_ISA(wall_by)(const Errand *errand, const Vec *point) {
    const Arena *arena = &errand->world.arena;
    float x = point->x[0] < 0 ? -1.0f : 1.0f, y = point->y[0] < 0 ? -1.0f : 1.0f, least = INFINITY;
    const Wall from_centre[] = {{{x, 0}, arena->side},
                                {{0, y}, arena->back},
                                {{x * SQRT_HALF, y * SQRT_HALF}, arena->corner * SQRT_HALF}};
    Wall nearest = from_centre[0];
    for (size_t i = 0; i < sizeof from_centre / sizeof *from_centre; i++) {
        Wall wall = from_centre[i];
        Vec outwards = vec_splat(wall.outwards[0], wall.outwards[1], 0);
        float distance = wall.distance - flat_dot(outwards, *point)[0];
        wall.distance -= flat_dot(outwards, errand->target)[0];
        nearest = distance < least ? wall : nearest;
        least = fminf(least, distance);
    }
    return nearest;
}

// The level direction in which the aim wants the ball to leave. `way` leads from the car to it.
static Vec wanted_direction(const Errand *errand, Vec way) {
    Vec ball = errand->target;
    if (errand->demand == DEMAND_POSTS)
        return between_posts(errand).middle;
    Vec to_goal =
        flat_unit(sub((Vec){clamp(ball.x, -GOAL_AIM_WIDTH, GOAL_AIM_WIDTH),
                            splat(errand->goal_end * (errand->world.arena.back + 100)), splat(0)},
                      ball));
    if (errand->demand == DEMAND_GOAL)
        return to_goal;
    // A car that comes from the field sends the ball past the goal, on the nearer side.
    wide goalwards = at_least(flat_dot(way, to_goal), 0);
    Vec aside = {splat(ball.x[0] + 300 * way.x[0] < 0 ? -1.0f : 1.0f), splat(0), splat(0)};
    return flat_unit(add_scaled(add_scaled(way, to_goal, -goalwards), aside, goalwards));
}

// The level direction from the car to the ball at the touch.
static Vec line_of_touch(const Situation *situation, Vec gap) {
    const Errand *errand = situation->errand;
    const float *velocity = errand->track.velocity[0];
    Vec ball = vec_splat(velocity[0], velocity[1], 0), way = flat_unit(gap);
    if (!situation->aimed)
        return flat_unit(add_scaled(add_scaled(gap, errand->start.car.axes.nose, splat(1)), ball,
                                    splat(-situation->time)));
    Vec change =
        add_scaled(wanted_direction(errand, way), ball, splat(-BALL_SPEED_KEPT / USUAL_SHOT));
    return flat_unit(add_scaled(change, way, splat(-CAR_DRAG_ON_BALL)));
}

static void set_line(Situation *situation, Vec line, Vec gap) {
    situation->line[0] = line.x[0];
    situation->line[1] = line.y[0];
    situation->cut = flat_angle_between(line, gap)[0];
}

// The car meets a low ball with its nose, and a high one from a little below. The higher a ball
// that is to go into a goal, the more level the hit.
static void place_by_ball(Situation *situation, Vec gap) {
    const Errand *errand = situation->errand;
    const Body *body = &errand->world.body;
    float height = errand->target.z[0], radius = errand->ball_radius;
    float below = fminf(height - (float)RESTING_HEIGHT, 85);
    if (errand->demand == DEMAND_GOAL)
        below = fminf(below, fmaxf(85 - 0.12f * (height - 200), 0));
    float over_edge = fminf(fmaxf(below - body->box_above - body->half_box[2], 0), radius);
    float behind = body->box_ahead + body->half_box[0] +
                   sqrtf(radius * radius - over_edge * over_edge) - USUAL_OVERLAP;
    Vec line = line_of_touch(situation, gap);
    set_line(situation, line, gap);
    situation->offset[0] = -behind * line.x[0];
    situation->offset[1] = -behind * line.y[0];
    situation->offset[2] = -below;
}

Situation PER_ISA(size_up)(const Errand *errand) {
    const Car *car = &errand->start.car;
    const Mutators *mutators = &errand->start.mutators;
    Vec gap = sub(errand->target, car->position);
    float time = (float)errand->ticks * TICK;
    Situation situation = {
        .errand = errand,
        .time = time,
        .gravity = -mutators->gravity[0],
        .thrust = mutators->boost_accel[0],
        .burn = fminf(tank_seconds(car->tank, mutators->boost_drain)[0], time),
        .presses = errand->start.presses[0],
        .distance = flat_length(gap)[0],
        .bearing = signed_angle(flat_cross(car->axes.nose, gap), flat_dot(car->axes.nose, gap))[0],
        .speed = forward_speed(car)[0],
        .range = fminf(TOP_SPEED, length(car->velocity)[0] + USUAL_ACCEL * time) * time,
        .airborne = !on_ground(&errand->footing)[0],
        .on_wall = on_ground(&errand->footing)[0] && (errand->footing.up.z[0] < SQRT_HALF),
        .for_ball = errand->demand != DEMAND_POINT,
    };
    bool on_heading = errand->heading[0] != 0 || errand->heading[1] != 0;
    situation.aimed = on_heading || errand->demand > DEMAND_TOUCH;
    if (situation.for_ball)
        place_by_ball(&situation, gap);
    if (on_heading)
        set_line(&situation, vec_splat(errand->heading[0], errand->heading[1], 0), gap);
    situation.height = errand->target.z[0] + situation.offset[2];
    return situation;
}
