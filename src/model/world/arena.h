// The arenas' shapes. A "clearance" is a point's distance from the nearest surface, in uu, and is
// negative outside. The arena `none` has no walls and no ceiling.
#ifndef MODEL_WORLD_ARENA_H
#define MODEL_WORLD_ARENA_H

#include "model/core/stage.h"
#include "model/core/vec.h"

#define SQRT_HALF 0.70710678f

// The radii of the ramps, which are quarter circles of flat facets.
#define SIDE_RAMP 256.0f
#define BACK_RAMP 160.0f
#define GOAL_RAMP 96.0f
#define CEILING_RAMP 512.0f
#define CORNER_BULGE                                                                               \
    75.0f // uu by which a corner's curve stands inside the two planes that it joins

// A soccar goal.
#define GOAL_HALF_WIDTH 896.0f
#define GOAL_HEIGHT 640.0f
#define GOAL_BACK 6000.0f
#define GOAL_BEVEL 8.0f // uu that are cut off the edge of the posts and the crossbar

typedef struct {
    bool bounded, has_goals;
    float side, back, ceiling; // the planes' |x|, |y| and z; the floor is z = 0
    float corner;              // the corner planes' |x| + |y|
} Arena;

// The planes of one kind of arena.
INLINE Arena arena_of(ArenaKind kind) {
    switch (kind) {
    case ARENA_SOCCAR:
        return (Arena){true, true, 4096, 5120, 2048, 8064};
    case ARENA_HOOPS:
        return (Arena){true, false, 2966.67f, 3581, 1820, 5782};
    default:
        return (Arena){false, false, INFINITY, INFINITY, INFINITY, INFINITY};
    }
}

// A flat piece of the arena, as seen from a point: its inward normal, and the point's clearance.
typedef struct {
    Vec normal;
    wide height;
} Facet;

// The first facet in the lanes where the condition holds, and the second elsewhere.
INLINE Facet facet_pick(mask condition, Facet a, Facet b) {
    return (Facet){vec_pick(condition, a.normal, b.normal), pick(condition, a.height, b.height)};
}

// The clearance from the upright planes alone, as if the goals were shut.
INLINE wide wall_clearance(const Arena *arena, Vec point) {
    wide x = wide_abs(point.x), y = wide_abs(point.y);
    return wide_min(wide_min(arena->side - x, arena->back - y),
                    (arena->corner - x - y) * SQRT_HALF);
}

// The nearer of the floor and the ceiling.
INLINE Facet level_facet(const Arena *arena, Vec point) {
    mask high = point.z > 0.5f * arena->ceiling;
    return (Facet){{splat(0), splat(0), pick(high, splat(-1), splat(1))},
                   pick(high, arena->ceiling - point.z, point.z)};
}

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

// The distance from the edge of a goal's mouth, taken as three straight lines.
INLINE wide goal_rim_distance(const Arena *arena, Vec point) {
    if (!arena->has_goals)
        return splat(INFINITY);
    wide across = wide_max(wide_abs(point.x) - GOAL_HALF_WIDTH, point.z - GOAL_HEIGHT);
    wide depth = wide_abs(point.y) - arena->back;
    return wide_sqrt(across * across + depth * depth);
}

#endif
