#include "model/world/ball.h"

static BallContact wall_contact(const Arena *arena, Vec position, wide radius) {
    Facet facet = PER_ISA(nearest_facet)(arena, &position);
    return (BallContact){facet.height < ball_reach(radius), facet.normal,
                         scale(facet.normal, OVERLAP_MENDED * at_least(radius - facet.height, 0))};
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
