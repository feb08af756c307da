// Vectors in space, one per lane.
#ifndef MODEL_CORE_VEC_H
#define MODEL_CORE_VEC_H

#include "model/core/wide.h"

typedef struct {
    wide x, y, z;
} Vec;

INLINE Vec vec_splat(float x, float y, float z) {
    return (Vec){splat(x), splat(y), splat(z)};
}

INLINE Vec add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Vec sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Vec scale(Vec a, wide factor) {
    return (Vec){a.x * factor, a.y * factor, a.z * factor};
}

INLINE Vec add_scaled(Vec a, Vec b, wide factor) {
    return add(a, scale(b, factor));
}

INLINE wide dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The dot and cross products of the horizontal parts.
INLINE wide flat_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

INLINE wide flat_cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

INLINE Vec cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, flat_cross(a, b)};
}

INLINE wide length(Vec a) {
    return wide_sqrt(dot(a, a));
}

// Zero stays zero.
INLINE Vec unit(Vec a) {
    return scale(a, 1 / at_least(length(a), TINY));
}

INLINE Vec flat_unit(Vec a) {
    return unit((Vec){a.x, a.y, splat(0)});
}

INLINE Vec vec_pick(mask condition, Vec a, Vec b) {
    return (Vec){pick(condition, a.x, b.x), pick(condition, a.y, b.y), pick(condition, a.z, b.z)};
}

INLINE wide angle_between(Vec a, Vec b) {
    return wide_angle(length(cross(a, b)), dot(a, b));
}

#endif
