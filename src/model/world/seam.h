// The arena's facets. The field is an outline, joined to the floor and the ceiling by ramps that
// all have one shape. A goal is a side view, joined to its side walls by the same ramp. Every
// figure here is measured from soccar's collision mesh, and a test holds the result against it.
#ifndef MODEL_WORLD_SEAM_H
#define MODEL_WORLD_SEAM_H

#include "model/world/planes.h"

// A corner of a convex outline, whose inside lies to the right of the way that it runs.
typedef struct {
    float u, v;
} Vertex;

// Half of a ramp of radius 1: the distances from the far surface and from the near one.
static const Vertex half_ramp[] = {
    {2, 0}, {1, 0}, {0.7986f, 0.02035f}, {0.611f, 0.0787f}, {0.4411f, 0.1709f}, {0.2931f, 0.2931f}};

// Half of a corner of soccar's field: the distances from the far wall and from the near one.
static const Vertex half_corner[] = {{2000, 0},        {1536.7f, 0},      {1445, 3.9f},
                                     {1356.7f, 15.6f}, {1271.3f, 35.2f},  {1189, 62.8f},
                                     {1110.1f, 98.6f}, {1034.8f, 142.7f}, {963.3f, 195.1f},
                                     {896, 256},       {576, 576}};
#define SOCCAR_CORNER_CUT 1152.0f // uu that the corner's plane takes off each wall

// A goal from the side: the distance from its back, and the height.
static const Vertex goal_profile[] = {
    {900, 0},      {645.3f, 0},      {240, 16},          {191.7f, 20.9f},   {146.6f, 34.9f},
    {105.9f, 57},  {70.3f, 86.3f},   {41, 121.9f},       {18.9f, 162.6f},   {4.9f, 207.7f},
    {0, 256},      {4.9f, 304.3f},   {18.9f, 349.4f},    {41, 390.1f},      {70.3f, 425.7f},
    {105.9f, 455}, {146.6f, 477.1f}, {656, GOAL_HEIGHT}, {900, GOAL_HEIGHT}};

// The back wall's ramp widens into the corner and narrows towards a post, each in a smooth step.
#define WIDENS_FROM 1420.0f // uu, along the chord of the corner's curve
#define WIDENS_OVER 690.4f
#define CHORD_COSINE 0.92388f
#define CHORD_SINE 0.38268f
#define NARROWEST_AT 960.0f // |x|
#define NARROWS_OVER 384.0f

// A side of an outline: its inward normal, and a point's clearance from it.
typedef struct {
    wide u, v, height;
} Side;

// The side that a point is nearest to, with the outline magnified by `size`.
INLINE Side nearest_side(const Vertex outline[], int count, wide u, wide v, wide size) {
    Side nearest = {splat(0), splat(0), splat(INFINITY)};
#pragma GCC unroll 20
    for (int i = 0; i + 1 < count; i++) {
        float along_u = outline[i + 1].u - outline[i].u, along_v = outline[i + 1].v - outline[i].v;
        float span = sqrtf(along_u * along_u + along_v * along_v);
        float normal_u = along_v / span, normal_v = -along_u / span;
        wide height = normal_u * u + normal_v * v -
                      (normal_u * outline[i].u + normal_v * outline[i].v) * size;
        mask nearer = height < nearest.height;
        nearest =
            (Side){pick(nearer, splat(normal_u), nearest.u),
                   pick(nearer, splat(normal_v), nearest.v), wide_min(height, nearest.height)};
    }
    return nearest;
}
#define NEAREST_SIDE(outline, u, v, size)                                                          \
    nearest_side(outline, sizeof(outline) / sizeof *(outline), u, v, size)

// A side that was found with its two coordinates in order, back in their own order.
INLINE Side unfolded(Side side, mask swapped) {
    return (Side){pick(swapped, side.v, side.u), pick(swapped, side.u, side.v), side.height};
}

// A ramp's radius, and how much that grows for each uu along the wall, towards the side wall.
typedef struct {
    wide radius, growth;
} Ramp;

// The nearest out of two facets at right angles and the ramp between them.
INLINE Facet joined(Facet a, Facet b, Ramp ramp) {
    Side side = unfolded(NEAREST_SIDE(half_ramp, wide_max(a.height, b.height),
                                      wide_min(a.height, b.height), ramp.radius),
                         a.height < b.height);
    Facet facet = {add_scaled(scale(a.normal, side.u), b.normal, side.v), side.height};
    if (!any_lane(ramp.growth != 0))
        return facet;
    // A ramp that widens also rises, which tilts its facets along the wall.
    wide tilt = ramp.growth * (side.height - (side.u * a.height + side.v * b.height)) / ramp.radius;
    facet.normal.x -= a.normal.y * tilt;
    facet.normal.y += a.normal.x * tilt;
    wide per_length = 1 - 0.5f * tilt * tilt;
    return (Facet){scale(facet.normal, per_length), facet.height * per_length};
}

// How much nearer to the corner an arena's curves lie than soccar's.
INLINE float corner_shift(const Arena *arena) {
    return SOCCAR_CORNER_CUT - (arena->side + arena->back - arena->corner);
}

// From here on a point has x and y of zero or more.
INLINE Facet field_wall(const Arena *arena, Vec point) {
    wide from_side = arena->side - point.x, from_back = arena->back - point.y;
    wide far = wide_max(from_side, from_back) + corner_shift(arena),
         near = wide_min(from_side, from_back);
    Side side = {splat(0), splat(1), near};
    mask in_corner = far < half_corner[0].u;
    if (any_lane(in_corner)) {
        Side curved = NEAREST_SIDE(half_corner, far, near, splat(1));
        side = (Side){only(in_corner, curved.u), pick(in_corner, curved.v, side.v),
                      pick(in_corner, curved.height, near)};
    }
    side = unfolded(side, from_side < from_back);
    return (Facet){{-side.u, -side.v, splat(0)}, side.height};
}

// Adds a smooth step of this many uu to a radius, which is `along` uu into a span.
INLINE void widen(Ramp *ramp, float step, wide along, float span) {
    wide share = clamp(along * (1 / span), 0, 1);
    ramp->radius += step * share * share * (3 - 2 * share);
    ramp->growth += (6 * step / span) * share * (1 - share);
}

// The ramp between the floor and the wall that is nearest to a point.
INLINE Ramp floor_ramp(const Arena *arena, Vec point, Facet wall) {
    if (!any_lane(wall.normal.y != 0))
        return (Ramp){splat(SIDE_RAMP), splat(0)};
    Vec foot = add_scaled(point, wall.normal, -wall.height);
    wide along = CHORD_COSINE * (arena->side + corner_shift(arena) - foot.x) -
                 CHORD_SINE * (arena->back - foot.y);
    Ramp ramp = {splat(arena->has_goals ? GOAL_RAMP : BACK_RAMP), splat(0)};
    widen(&ramp, SIDE_RAMP - BACK_RAMP, WIDENS_FROM - along, WIDENS_OVER);
    if (arena->has_goals)
        widen(&ramp, BACK_RAMP - GOAL_RAMP, foot.x - NARROWEST_AT, NARROWS_OVER);
    return ramp;
}

// A goal's side wall.
INLINE Facet goal_side(Vec point) {
    return (Facet){vec_splat(-1, 0, 0), GOAL_HALF_WIDTH - point.x};
}

// The outline of a goal's mouth, seen from the field.
INLINE Facet goal_mouth(Vec point) {
    Facet crossbar = {vec_splat(0, 0, -1), GOAL_HEIGHT - point.z};
    return joined(goal_side(point), crossbar, (Ramp){splat(GOAL_RAMP), splat(0)});
}

// The posts and the crossbar bulge into the arena, so the nearest point may be on an edge.
INLINE Facet goal_rim(Facet mouth, wide from_back) {
    wide along = clamp(0.5f * (from_back - mouth.height + GOAL_BEVEL), 0, GOAL_BEVEL);
    wide inwards = mouth.height + along, outwards = from_back + GOAL_BEVEL - along;
    wide bevel = (inwards + outwards) * SQRT_HALF;
    mask apart = bevel > 0;
    wide distance = at_least(wide_sqrt(inwards * inwards + outwards * outwards), TINY);
    Vec normal = scale(mouth.normal, pick(apart, inwards / distance, splat(SQRT_HALF)));
    normal.y -= pick(apart, outwards / distance, splat(SQRT_HALF));
    return (Facet){normal, pick(apart, distance, bevel)};
}

// The two facets that meet near a point, and the ramp that joins them.
typedef struct {
    Facet wall, level;
    Ramp ramp;
} Seam;

// Puts the goal's rim or its inside in the back wall's place, where the goal opens that wall.
INLINE void allow_for_goal(Seam *seam, const Arena *arena, Vec point, mask near) {
    Facet mouth = goal_mouth(point);
    wide from_back = arena->back - point.y;
    // Behind the back wall, a point belongs to whichever surface it has sunk less far into.
    mask open = near & (mouth.height > at_most(from_back, -GOAL_BEVEL));
    mask inside = open & (from_back < -GOAL_BEVEL);
    Facet rim = goal_rim(mouth, from_back);
    seam->wall = facet_pick(open, rim, seam->wall);
    if (!any_lane(inside))
        return;
    Side side = NEAREST_SIDE(goal_profile, GOAL_BACK - point.y, point.z, splat(1));
    seam->wall = facet_pick(inside, goal_side(point), seam->wall);
    seam->level =
        facet_pick(inside, (Facet){{splat(0), -side.u, side.v}, side.height}, seam->level);
}

// The seam that a point is nearest to.
INLINE Seam nearest_seam(const Arena *arena, Vec point) {
    Seam seam = {field_wall(arena, point), level_facet(arena, point)};
    seam.ramp = floor_ramp(arena, point, seam.wall);
    mask high = seam.level.normal.z < 0;
    seam.ramp =
        (Ramp){pick(high, splat(CEILING_RAMP), seam.ramp.radius), only(~high, seam.ramp.growth)};
    mask by_goal =
        (point.x < NARROWEST_AT) & (point.z < GOAL_HEIGHT + GOAL_RAMP) & (seam.wall.normal.x == 0);
    if (arena->has_goals && any_lane(by_goal))
        allow_for_goal(&seam, arena, point, by_goal);
    return seam;
}

// A place's mirror image with x and y of zero or more.
INLINE Vec folded(Vec place) {
    return (Vec){wide_abs(place.x), wide_abs(place.y), place.z};
}

// A direction that was found at a place's mirror image, as it is at the place itself.
INLINE Vec mirrored(Vec direction, Vec place) {
    return (Vec){pick(place.x < 0, -direction.x, direction.x),
                 pick(place.y < 0, -direction.y, direction.y), direction.z};
}

#endif
