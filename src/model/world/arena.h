// The arenas' shapes. A "clearance" is a point's distance from the nearest surface, in uu, and is
// negative outside. The arena `none` has no walls and no ceiling.
#ifndef MODEL_WORLD_ARENA_H
#define MODEL_WORLD_ARENA_H

#include "model/world/planes.h"

// How far a point can move before a wall or a ramp could be its nearest surface, or be within
// reach of it at all. That is the ceiling's ramp for a point that is high up.
INLINE wide room_from_ramps(const Arena *arena, Vec point) {
    wide ramp = pick(point.z > 0.5f * arena->ceiling, splat(CEILING_RAMP), splat(SIDE_RAMP));
    return wall_clearance(arena, point) - (ramp + CORNER_BULGE);
}

// The facet that a point is nearest to, out of all the walls, ramps, posts and goals of a bounded
// arena. Beside a post or the crossbar it is the plane that touches them at the nearest point.
Facet PER_ISA(nearest_facet)(const Arena *arena, const Vec *point);

// The same for any arena, and quick away from the walls. It is exact within `reach` of a surface.
// Further out it may be the floor or the ceiling where a wall is nearer.
INLINE Facet facet_within(const Arena *arena, Vec point, wide reach) {
    Facet level = level_facet(arena, point);
    mask by_walls = room_from_ramps(arena, point) < reach;
    return any_lane(by_walls) ? facet_pick(by_walls, PER_ISA(nearest_facet)(arena, &point), level)
                              : level;
}

// Whether a point is outside the arena, or nearer to it than `clearance`.
INLINE mask within(const Arena *arena, Vec point, wide clearance) {
    return facet_within(arena, point, clearance).height < clearance;
}

// A point, moved straight off its nearest facet until it has this much room.
INLINE Vec off_nearest_facet(const Arena *arena, Vec point, float room) {
    Facet facet = facet_within(arena, point, splat(room));
    return add_scaled(point, facet.normal, at_least(room - facet.height, 0));
}

// The distance from the edge of a goal's mouth, taken as three straight lines.
INLINE wide goal_rim_distance(const Arena *arena, Vec point) {
    if (!arena->has_goals)
        return splat(INFINITY);
    wide across = wide_max(wide_abs(point.x) - GOAL_HALF_WIDTH, point.z - GOAL_HEIGHT);
    wide depth = wide_abs(point.y) - arena->back;
    return wide_sqrt(across * across + depth * depth);
}

#endif
