#include "model/world/ball.h"

BallContact PER_ISA(ball_contact)(const Arena *arena, const Vec *position, wide radius) {
    Facet facet = facet_within(arena, *position, ball_reach(radius));
    return (BallContact){facet.height < ball_reach(radius), facet.normal,
                         scale(facet.normal, OVERLAP_MENDED * at_least(radius - facet.height, 0))};
}
