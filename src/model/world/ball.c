// What a ball touches by the walls. A fast ball sinks up to 50 uu into a surface before the game
// notices, and so meets several facets at once. Each triangle of theirs that it meets is a contact,
// and the bounce is off the mean of all their normals. The figures are measured from soccar's mesh.
#include "model/world/ball.h"

#include "model/world/seam.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define RAMP_FACETS (2 * (COUNT(half_ramp) - 2))
// A ramp's outer facets run on behind the planes that they meet, by this many radii.
#define RUNS_UNDER_FLOOR 0.5f
#define RUNS_BEHIND_WALL 0.39f

// ---- How a ramp's facets are cut into triangles

// A straight stretch of a ramp, made of equal panels. In a panel each facet is two triangles.
typedef struct {
    float from, to; // |y| along a side wall, |x| along a back wall, and |x| - |y| across a corner
    float panels;
    // A bit for each facet whose cut climbs towards the wall on its way to `to`. Bit 1 is the facet
    // beside the floor or the ceiling, and bit 0 its part under the floor.
    int climbing;
} Stretch;

static const Stretch low_side[] = {{0, 512, 1, 0x1FB},     {512, 1024, 1, 0x003},
                                   {1024, 1536, 1, 0x063}, {1536, 2560, 2, 0x105},
                                   {2560, 3072, 1, 0x003}, {3072, 3840, 1, 0x103}};
static const Stretch low_back[] = {
    {1344, 1536, 1, 0x1FF}, {1536, 2304, 3, 0x1FF}, {2304, 2688, 1, 0x1FF}};
static const Stretch low_corner[] = {{-1664, -1344, 1, 0x1E8},
                                     {-1344, -1024, 1, 0x0EA},
                                     {-1024, -704, 1, 0x1D7},
                                     {-704, -384, 1, 0x1DA}};
static const Stretch high_side[] = {{0, 3840, 1, 0x1FC}};
static const Stretch high_back[] = {{0, 768, 3, 0x1FE}, {768, 2304, 6, 0}, {2304, 2688, 1, 0}};
static const Stretch high_corner[] = {{-1664, -1344, 1, 0x1DE},
                                      {-1344, -1024, 1, 0x104},
                                      {-1024, -704, 1, 0x1C4},
                                      {-704, -384, 1, 0x1EE}};

// The panel beside a ball, where there is one.
typedef struct {
    mask known, climbing;
    wide share; // of the way along it
} Cuts;

INLINE void look_among(Cuts *cuts, const Stretch stretches[], int count, mask beside, wide along) {
    if (!any_lane(beside))
        return;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        Stretch stretch = stretches[i];
        mask here = beside & (along >= stretch.from) & (along < stretch.to);
        wide panels = (along - stretch.from) * (stretch.panels / (stretch.to - stretch.from));
        cuts->known |= here;
        cuts->climbing |= here & stretch.climbing;
        cuts->share = pick(here, panels - wide_round(panels - 0.5f), cuts->share);
    }
}

INLINE Cuts cuts_at(const Seam *seam, Vec point) {
    Vec wall = seam->wall.normal;
    mask low = seam->level.normal.z == 1, high = seam->level.normal.z == -1;
    mask side = wall.x == -1, back = wall.y == -1, corner = wall.x == wall.y;
    Cuts cuts = {0};
    look_among(&cuts, low_side, COUNT(low_side), low & side, point.y);
    look_among(&cuts, low_back, COUNT(low_back), low & back, point.x);
    look_among(&cuts, low_corner, COUNT(low_corner), low & corner, point.x - point.y);
    look_among(&cuts, high_side, COUNT(high_side), high & side, point.y);
    look_among(&cuts, high_back, COUNT(high_back), high & back, point.x);
    look_among(&cuts, high_corner, COUNT(high_corner), high & corner, point.x - point.y);
    return cuts;
}

// ---- The triangles that a ball meets along an outline

// A ball's reach, in the plane and the units of an outline.
typedef struct {
    wide u, v, reach;
} Disc;

// The stretch of a side's line that a disc covers, in shares of the side from its start.
typedef struct {
    float u, v; // the side's normal
    wide from, to;
    float span; // the side's length
} Chord;

// The side may run on by some length before its start and past its end.
INLINE Chord chord_of(Disc disc, Vertex start, Vertex end, float before, float past) {
    float along_u = end.u - start.u, along_v = end.v - start.v;
    float span = sqrtf(along_u * along_u + along_v * along_v);
    float normal_u = along_v / span, normal_v = -along_u / span;
    wide u = disc.u - start.u, v = disc.v - start.v;
    wide height = normal_u * u + normal_v * v, along = normal_u * v - normal_v * u + before;
    wide half = wide_sqrt(at_least(disc.reach * disc.reach - height * height, 0));
    float per_span = 1 / (before + span + past);
    return (Chord){normal_u, normal_v, (along - half) * per_span, (along + half) * per_span,
                   before + span + past};
}

// Where a facet's cut may lie anywhere, the share that is covered is the chance of covering it.
INLINE wide likely_triangles(Chord chord) {
    wide covered = at_most(chord.to, 1) - at_least(chord.from, 0);
    return only(covered > 0, 1 + covered);
}

INLINE wide triangles(Chord chord, const Cuts *cuts, int facet) {
    wide likely = likely_triangles(chord);
    wide cut = pick((cuts->climbing & 1 << facet) != 0, cuts->share, 1 - cuts->share);
    return pick(cuts->known & (likely > 0), as_flag(chord.from < cut) + as_flag(chord.to > cut),
                likely);
}

// Adds to a sum of normals.
INLINE void add_contacts(Side *sum, Chord chord, wide count) {
    sum->u += chord.u * count;
    sum->v += chord.v * count;
}

// The corners of a whole ramp, which starts at corner 1.
INLINE Vertex ramp_corner(int index) {
    Vertex half = half_ramp[index < COUNT(half_ramp) ? index : RAMP_FACETS + 2 - index];
    return index < COUNT(half_ramp) ? half : (Vertex){half.v, half.u};
}

INLINE Chord ramp_chord(Disc disc, int facet, float before, float past) {
    return chord_of(disc, ramp_corner(facet), ramp_corner(facet + 1), before, past);
}

// Under the floor, the back walls' first facet is only longer. Elsewhere that part is a facet too.
INLINE void add_first_facet(Side *sum, Disc disc, const Cuts *cuts, mask in_two) {
    Chord whole = ramp_chord(disc, 1, RUNS_UNDER_FLOOR, 0), above = ramp_chord(disc, 1, 0, 0);
    Chord under = ramp_chord(disc, 1, RUNS_UNDER_FLOOR, -above.span);
    add_contacts(sum, whole,
                 pick(in_two, triangles(under, cuts, 0) + triangles(above, cuts, 1),
                      triangles(whole, cuts, 1)));
}

// The sum of the normals met on a seam: u is along the wall's normal, and v along the level's.
// The floor, the ceiling and the side walls are endless planes, and one contact each.
INLINE Side ramp_contacts(const Seam *seam, Vec point, wide reach) {
    wide per_radius = 1 / seam->ramp.radius;
    Disc disc = {seam->wall.height * per_radius, seam->level.height * per_radius,
                 reach * per_radius};
    mask side_wall = seam->wall.normal.x == -1;
    Chord wall = ramp_chord(disc, RAMP_FACETS + 1, 0, 0);
    Side sum = {as_flag((wall.to > wall.from) & (side_wall | (wall.to > 0))),
                as_flag(disc.v < disc.reach)};
    Cuts cuts = cuts_at(seam, point);
    add_first_facet(&sum, disc, &cuts, (seam->wall.normal.x != 0) & (seam->level.normal.z == 1));
#pragma GCC unroll 8
    for (int facet = 2; facet < RAMP_FACETS; facet++) {
        Chord chord = ramp_chord(disc, facet, 0, 0);
        add_contacts(&sum, chord, triangles(chord, &cuts, facet));
    }
    Chord last = ramp_chord(disc, RAMP_FACETS, 0, 0);
    Chord longer = ramp_chord(disc, RAMP_FACETS, 0, RUNS_BEHIND_WALL);
    add_contacts(&sum, last,
                 pick(side_wall, triangles(longer, &cuts, RAMP_FACETS),
                      triangles(last, &cuts, RAMP_FACETS)));
    return sum;
}

// ---- The wall's normal, where the wall itself bends

// The mean of the facets met in a corner of the field, by a ball that is `height` from the wall.
INLINE Vec corner_normal(const Arena *arena, Facet wall, Vec point, wide height, wide reach) {
    point = add_scaled(point, wall.normal, height - wall.height);
    wide from_side = arena->side - point.x, from_back = arena->back - point.y;
    Disc disc = {wide_max(from_side, from_back) + corner_shift(arena),
                 wide_min(from_side, from_back), reach};
    mask in_corner = disc.u < half_corner[0].u;
    if (!any_lane(in_corner))
        return wall.normal;
    Side sum = {0};
#pragma GCC unroll 10
    for (int i = 0; i + 1 < COUNT(half_corner); i++) {
        Chord chord = chord_of(disc, half_corner[i], half_corner[i + 1], 0, 0);
        add_contacts(&sum, chord, likely_triangles(chord));
    }
    sum = unfolded(sum, from_side < from_back);
    return vec_pick(in_corner & (sum.u + sum.v > 0), unit((Vec){-sum.u, -sum.v, splat(0)}),
                    wall.normal);
}

// A post or the crossbar gives two contacts at its nearest point. Its bevel gives one more once the
// ball reaches its cut, and another at its far edge.
INLINE Vec rim_normal(const Arena *arena, Vec nearest, Vec point, wide reach) {
    mask by_rim = (point.x < NARROWEST_AT) & (point.z > GOAL_RAMP) &
                  (wide_abs(point.y - arena->back) < reach + GOAL_BEVEL);
    if (!arena->has_goals || !any_lane(by_rim))
        return nearest;
    Facet mouth = goal_mouth(point);
    wide from_back = arena->back - point.y;
    wide inner = length((Vec){mouth.height, from_back + GOAL_BEVEL, splat(0)});
    wide outer = length((Vec){mouth.height + GOAL_BEVEL, from_back, splat(0)});
    wide near = wide_min(inner, outer), far = wide_max(inner, outer);
    wide count =
        pick(far < reach, splat(2), clamp((reach - near) / at_least(far - near, TINY), 0, 1));
    Vec bevel = scale((Vec){mouth.normal.x, splat(-1), mouth.normal.z}, splat(SQRT_HALF));
    return vec_pick(by_rim & (count > 0), unit(add_scaled(nearest, bevel, 0.5f * count)), nearest);
}

// ---- All of them as one contact

static Vec mean_normal(const Arena *arena, const Seam *seam, Facet nearest, Vec point, wide reach) {
    Side sum = ramp_contacts(seam, point, reach);
    Vec wall = corner_normal(arena, seam->wall, point, nearest.height, reach);
    // Inside a goal, the rim belongs to the goal's own surfaces.
    wall = vec_pick(seam->level.normal.z == 1, rim_normal(arena, wall, point, reach), wall);
    Vec normal = unit(add_scaled(scale(wall, sum.u), seam->level.normal, sum.v));
    // The facets of a ramp that widens all lean along the wall much as the nearest does.
    Vec along = {-seam->wall.normal.y, seam->wall.normal.x, splat(0)};
    normal =
        unit(add_scaled(normal, along, only(seam->ramp.growth != 0, dot(along, nearest.normal))));
    return vec_pick(sum.u + sum.v > 0, normal, nearest.normal);
}

static BallContact wall_contact(const Arena *arena, Vec position, wide radius) {
    Vec point = folded(position);
    Seam seam = nearest_seam(arena, point);
    Facet nearest = joined(seam.wall, seam.level, seam.ramp);
    wide reach = ball_reach(radius), overlap = at_least(radius - nearest.height, 0);
    BallContact contact = {nearest.height < reach, mirrored(nearest.normal, position)};
    contact.escape = scale(contact.normal, OVERLAP_MENDED * overlap);
    if (any_lane(contact.touches & ball_by_walls(arena, position, radius)))
        contact.normal = mirrored(mean_normal(arena, &seam, nearest, point, reach), position);
    return contact;
}

BallContact PER_ISA(ball_contact)(const Arena *arena, const Vec *position, wide radius) {
    BallContact contact = level_contact(arena, *position, radius);
    mask by_walls = ball_by_walls(arena, *position, radius);
    if (any_lane(by_walls)) {
        BallContact closer = wall_contact(arena, *position, radius);
        copy_lanes(&contact, &closer, sizeof closer, by_walls);
    }
    return contact;
}
