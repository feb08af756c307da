// The arenas' shapes. A "clearance" is a point's distance from the nearest surface, in uu, and is
// negative outside. Ask only when `bounded`: the arena `none` has no surface, not even a floor.
#ifndef MODEL_WORLD_ARENA_H
#define MODEL_WORLD_ARENA_H

#include "model/core/stage.h"
#include "model/core/vec.h"

#define SQRT_HALF 0.70710678f

// The radii of the curves that join the planes, rounded up from soccar's collision mesh.
#define FLOOR_RAMP 270.0f
#define CEILING_RAMP 540.0f
#define CORNER_CURVE 1000.0f

// A soccar goal. Towards the back, its roof falls and its floor rises.
#define GOAL_HALF_WIDTH 892.755f
#define GOAL_HEIGHT 639.5f
#define GOAL_BACK 5995.0f
#define GOAL_ROOF_FALLS_FROM 5345.0f
#define GOAL_ROOF_SLOPE 0.325f
#define GOAL_ROOF_COSINE 0.951f
#define GOAL_FLOOR_RISES_FROM 5354.665f
#define GOAL_FLOOR_SLOPE 0.039474f
#define GOAL_FLOOR_COSINE 0.999222f
#define GOAL_BACK_CURVE 250.0f
#define GOAL_SIDE_CURVE 100.0f

typedef struct {
    bool bounded, has_goals;
    float side, back, ceiling; // the planes' |x|, |y| and z; the floor is z = 0
    float corner;              // the corner planes' |x| + |y|
} Arena;

INLINE Arena arena_of(ArenaKind kind) {
    switch (kind) {
    case ARENA_SOCCAR:
        return (Arena){true, true, 4096, 5120, 2044, 8064};
    case ARENA_HOOPS:
        return (Arena){true, false, 2966.67f, 3581, 1820, 5782};
    default:
        return (Arena){false, false, INFINITY, INFINITY, INFINITY, INFINITY};
    }
}

INLINE wide side_or_back_clearance(const Arena *arena, Vec point) {
    return wide_min(arena->side - wide_abs(point.x), arena->back - wide_abs(point.y));
}

INLINE wide corner_clearance(const Arena *arena, Vec point) {
    return (arena->corner - wide_abs(point.x) - wide_abs(point.y)) * SQRT_HALF;
}

// From the upright planes alone, as if the goals were shut.
INLINE wide wall_clearance(const Arena *arena, Vec point) {
    return wide_min(side_or_back_clearance(arena, point), corner_clearance(arena, point));
}

// From all the planes, with no curves or goals. Cheap, and outside the goals never too small.
INLINE wide plane_clearance(const Arena *arena, Vec point) {
    return wide_min(wall_clearance(arena, point), wide_min(point.z, arena->ceiling - point.z));
}

// From two surfaces that a curve joins, given the clearance from each and the cosine between
// their normals.
INLINE wide joined_clearance(wide a, wide b, float cosine, float radius) {
    wide u = radius - a, v = radius - b;
    wide squared = (u * u + v * v - 2 * cosine * u * v) * (1 / (1 - cosine * cosine));
    return pick((u > cosine * v) & (v > cosine * u), radius - wide_sqrt(at_least(squared, 0)),
                wide_min(a, b));
}

// The goals as one tunnel that runs the length of the field.
INLINE wide goal_clearance(Vec point) {
    wide depth = wide_abs(point.y);
    wide roof = GOAL_HEIGHT - at_least(depth - GOAL_ROOF_FALLS_FROM, 0) * GOAL_ROOF_SLOPE;
    wide floor = at_least(depth - GOAL_FLOOR_RISES_FROM, 0) * GOAL_FLOOR_SLOPE;
    wide level = wide_min((roof - point.z) * GOAL_ROOF_COSINE, point.z - floor);
    wide profile = joined_clearance(GOAL_BACK - depth, level, 0, GOAL_BACK_CURVE);
    return joined_clearance(GOAL_HALF_WIDTH - wide_abs(point.x), profile, 0, GOAL_SIDE_CURVE);
}

// From the upright planes and the curves between them, as if the goals were shut.
INLINE wide curved_wall_clearance(const Arena *arena, Vec point) {
    return joined_clearance(side_or_back_clearance(arena, point), corner_clearance(arena, point),
                            SQRT_HALF, CORNER_CURVE);
}

// From the field's planes and all its curves, as if the goals were shut.
INLINE wide field_clearance(const Arena *arena, Vec point) {
    wide wall = curved_wall_clearance(arena, point);
    return wide_min(joined_clearance(wall, point.z, 0, FLOOR_RAMP),
                    joined_clearance(wall, arena->ceiling - point.z, 0, CEILING_RAMP));
}

// From the whole arena. Soccar's mesh lies outside this shape, to within half a uu.
INLINE wide arena_clearance(const Arena *arena, Vec point) {
    wide field = field_clearance(arena, point);
    return arena->has_goals ? wide_max(field, goal_clearance(point)) : field;
}

#endif
