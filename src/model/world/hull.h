// How far a flying car is from touching the arena, with its box or with a wheel at full stretch.
#ifndef MODEL_WORLD_HULL_H
#define MODEL_WORLD_HULL_H

#include "model/world/footing.h"

#define HULL_SKIN 2.23f // uu: any body's skin, and a little for the facets' own error

// The hull's points are the wheels' ends and then the box's corners.
#define HULL_POINTS (WHEEL_COUNT + 8)

// One of those points, in the body frame.
INLINE Vec hull_point(const Body *body, int index) {
    if (index < WHEEL_COUNT) {
        Wheel wheel = wheel_of(body, index);
        return vec_splat(wheel.ahead, wheel.aside, body->box_above - ray_length(wheel));
    }
    int corner = index - WHEEL_COUNT;
    return lowest_corner(body,
                         vec_splat((float)(corner & 1), (float)(corner & 2), (float)(corner & 4)));
}

// The clearance of the whole hull from a plane, given the clearance of the car's centre.
INLINE wide clearance_from(const Body *body, Vec normal, wide height) {
    wide box = dot(lowest_corner(body, normal), normal) - HULL_SKIN;
    normal.y = -wide_abs(normal.y);
    wide wheel = wide_min(dot(hull_point(body, 0), normal), dot(hull_point(body, 2), normal));
    return height + wide_min(box, wheel);
}

// The hull's clearance from the flat floor.
INLINE wide floor_clearance(const Car *car, const Body *body) {
    Vec up = {car->axes.nose.z, car->axes.right.z, car->axes.roof.z};
    return clearance_from(body, up, car->position.z);
}

// How far the car's centre can move before anything but the flat floor comes within its reach.
INLINE wide free_room(const Arena *arena, Vec centre) {
    wide wall = wall_clearance(arena, centre) - CORNER_BULGE, headroom = arena->ceiling - centre.z;
    wide room = wide_max(wide_min(wall - CEILING_RAMP, headroom),
                         wide_min(wall - SIDE_RAMP, headroom - CEILING_RAMP));
    mask tight = room < CAR_REACH;
    if (any_lane(tight))
        room = pick(tight, wide_max(room, PER_ISA(nearest_facet)(arena, &centre).height), room);
    return room - CAR_REACH;
}

// The hull's least clearance. A post could pass between its points, so by a goal's rim the whole
// hull must also lie on one side of the nearest facet.
static __attribute__((unused)) wide hull_clearance(const World *world, const Car *car) {
    const Arena *arena = &world->arena;
    Facet nearest = PER_ISA(nearest_facet)(arena, &car->position);
    wide least =
        pick(goal_rim_distance(arena, car->position) < CAR_REACH + GOAL_RAMP,
             clearance_from(&world->body, to_body(&car->axes, nearest.normal), nearest.height),
             splat(INFINITY));
    for (int i = 0; i < HULL_POINTS; i++) {
        Vec point = add(car->position, to_world(&car->axes, hull_point(&world->body, i)));
        least = wide_min(least, PER_ISA(nearest_facet)(arena, &point).height -
                                    (i < WHEEL_COUNT ? 0 : HULL_SKIN));
    }
    return least;
}

#endif
