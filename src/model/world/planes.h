// The arenas' sizes and their flat planes, which seam.h joins with ramps.
#ifndef MODEL_WORLD_PLANES_H
#define MODEL_WORLD_PLANES_H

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

#endif
