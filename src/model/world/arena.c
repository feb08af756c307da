#include "model/world/arena.h"

#include "model/world/seam.h"

Facet PER_ISA(nearest_facet)(const Arena *arena, const Vec *place) {
    Seam seam = nearest_seam(arena, folded(*place));
    Facet facet = joined(seam.wall, seam.level, seam.ramp);
    return (Facet){mirrored(facet.normal, *place), facet.height};
}
