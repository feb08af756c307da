// Whether a car touches the arena, with its box or with a wheel at full stretch.
#ifndef MODEL_WORLD_HULL_H
#define MODEL_WORLD_HULL_H

#include "model/world/arena.h"
#include "model/world/wheels.h"

#define BOX_AHEAD 13.8757f // the box's centre, from the car's
#define BOX_ABOVE 20.755f
#define BOX_SKIN 2.2f    // uu within which the simulator may already see a contact
#define JUST_OFF 0.01f   // uu
#define CAR_REACH 100.0f // uu from the centre, past every point of the hull

// The hull's points are the wheels' ends and then the box's corners.
#define HULL_POINTS (WHEEL_COUNT + 8)

INLINE Vec hull_point(int index) {
    if (index < WHEEL_COUNT) {
        Wheel wheel = wheel_of(index);
        return vec_splat(wheel.ahead, wheel.aside, WHEEL_MOUNT - ray_length(wheel));
    }
    int corner = index - WHEEL_COUNT;
    return vec_splat(BOX_AHEAD + (corner & 1 ? 1.0f : -1.0f) * (BOX_LENGTH / 2 + BOX_SKIN),
                     (corner & 2 ? 1.0f : -1.0f) * (BOX_WIDTH / 2 + BOX_SKIN),
                     BOX_ABOVE + (corner & 4 ? 1.0f : -1.0f) * (BOX_HEIGHT / 2 + BOX_SKIN));
}

// The height of the box's lowest corner above z = 0.
INLINE wide box_floor_clearance(const Car *car) {
    Vec up = {car->axes.nose.z, car->axes.right.z, car->axes.roof.z};
    Vec tilt = {wide_abs(up.x), wide_abs(up.y), wide_abs(up.z)};
    Vec half_box =
        vec_splat(BOX_LENGTH / 2 + BOX_SKIN, BOX_WIDTH / 2 + BOX_SKIN, BOX_HEIGHT / 2 + BOX_SKIN);
    return car->position.z + BOX_AHEAD * up.x + BOX_ABOVE * up.z - dot(half_box, tilt);
}

// The same for the whole hull.
INLINE wide floor_clearance(const Car *car) {
    Vec up = {car->axes.nose.z, -wide_abs(car->axes.right.z), car->axes.roof.z};
    wide wheel = wide_min(dot(hull_point(0), up), dot(hull_point(2), up));
    return wide_min(box_floor_clearance(car), car->position.z + wheel);
}

// How far the car's centre can move before anything but the flat floor comes within its reach.
INLINE wide free_room(const Arena *arena, Vec centre) {
    wide wall = curved_wall_clearance(arena, centre);
    wide above_ramp = joined_clearance(wall, centre.z, 0, FLOOR_RAMP);
    return wide_min(wide_max(wall - FLOOR_RAMP, above_ramp),
                    joined_clearance(wall, arena->ceiling - centre.z, 0, CEILING_RAMP)) -
           CAR_REACH;
}

// The hull's least clearance. It must lie wholly in the field or wholly in a goal's tunnel, or a
// post could pass between its points. Wheels that reach the surfaces `under` them, if given, count
// as just off them.
static __attribute__((unused)) wide hull_clearance(const Arena *arena, const Car *car,
                                                   const Surface under[WHEEL_COUNT]) {
    wide field = splat(INFINITY), goal = field;
    for (int i = 0; i < HULL_POINTS; i++) {
        Vec point = add(car->position, to_world(&car->axes, hull_point(i)));
        if (under && i < WHEEL_COUNT)
            point = add_scaled(point, under[i].normal,
                               at_least(JUST_OFF - height_above(&under[i], point), 0));
        field = wide_min(field, field_clearance(arena, point));
        goal = wide_min(goal, goal_clearance(point));
    }
    return arena->has_goals ? wide_max(field, goal) : field;
}

// Whether a car on a back wall may have a wheel over the goal's rim, where the wall is not flat.
INLINE mask by_goal_rim(const Arena *arena, const Surface *surface, Vec centre) {
    if (!arena->has_goals)
        return (mask){0};
    return (surface->normal.z == 0) & (wide_abs(centre.x) < GOAL_HALF_WIDTH + CAR_REACH) &
           (centre.z < GOAL_HEIGHT + CAR_REACH);
}

// The direction in which the clearance grows.
static __attribute__((unused)) Vec inwards(const Arena *arena, Vec point) {
    const Vec steps[] = {vec_splat(1, 0, 0), vec_splat(0, 1, 0), vec_splat(0, 0, 1)};
    wide slopes[3];
    for (int axis = 0; axis < 3; axis++) {
        Vec step = steps[axis];
        slopes[axis] =
            arena_clearance(arena, add(point, step)) - arena_clearance(arena, sub(point, step));
    }
    return unit((Vec){slopes[0], slopes[1], slopes[2]});
}

// The floor or upright plane that a point is nearest to. Without an arena, it is the floor.
INLINE Surface nearest_surface(const Arena *arena, Vec point) {
    Surface nearest = {vec_splat(0, 0, 1), splat(0)};
    if (!arena->bounded)
        return nearest;
    wide zero = splat(0), x = pick(point.x < 0, splat(1), splat(-1));
    wide y = pick(point.y < 0, splat(1), splat(-1));
    const Surface walls[] = {
        {{x, zero, zero}, splat(arena->side)},
        {{zero, y, zero}, splat(arena->back)},
        {{x * SQRT_HALF, y * SQRT_HALF, zero}, splat(arena->corner * SQRT_HALF)}};
    mask in_goal = arena->has_goals ? goal_clearance(point) > 0 : (mask){0};
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++) {
        mask nearer = ~in_goal & (height_above(&walls[i], point) < height_above(&nearest, point));
        nearest = (Surface){vec_pick(nearer, walls[i].normal, nearest.normal),
                            pick(nearer, walls[i].offset, nearest.offset)};
    }
    return nearest;
}

// Each wheel is over the surface that the car started on, unless it is where a goal's floor rises.
INLINE void find_surfaces_under(const Arena *arena, const Car *car, const Surface *start,
                                Surface under[WHEEL_COUNT]) {
    const float sine = GOAL_FLOOR_SLOPE * GOAL_FLOOR_COSINE;
    for (int i = 0; i < WHEEL_COUNT; i++) {
        wide y = car->position.y + to_world(&car->axes, hull_point(i)).y;
        mask rising = arena->has_goals ? wide_abs(y) > GOAL_FLOOR_RISES_FROM : (mask){0};
        Vec slope = {splat(0), pick(y < 0, splat(sine), splat(-sine)), splat(GOAL_FLOOR_COSINE)};
        under[i] = (Surface){vec_pick(rising, slope, start->normal),
                             pick(rising, splat(GOAL_FLOOR_RISES_FROM * sine), start->offset)};
    }
}

#endif
