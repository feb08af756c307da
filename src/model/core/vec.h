// Vectors in space, one per lane.
#ifndef MODEL_CORE_VEC_H
#define MODEL_CORE_VEC_H

#include "model/core/wide.h"

typedef struct {
    wide x, y, z;
} Vec;

// The same vector in every lane.
INLINE Vec vec_splat(float x, float y, float z) {
    return (Vec){splat(x), splat(y), splat(z)};
}

// a + b.
INLINE Vec add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

// a - b.
INLINE Vec sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

// a * factor.
INLINE Vec scale(Vec a, wide factor) {
    return (Vec){a.x * factor, a.y * factor, a.z * factor};
}

// a + b * factor.
INLINE Vec add_scaled(Vec a, Vec b, wide factor) {
    return add(a, scale(b, factor));
}

// The dot product.
INLINE wide dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// The dot product of the horizontal parts.
INLINE wide flat_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

// The z of the cross product: positive if b lies anticlockwise of a, with x right and y up.
INLINE wide flat_cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

// The cross product.
INLINE Vec cross(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, flat_cross(a, b)};
}

// The Euclidean length.
INLINE wide length(Vec a) {
    return wide_sqrt(dot(a, a));
}

// The length of the horizontal part.
INLINE wide flat_length(Vec a) {
    return wide_sqrt(flat_dot(a, a));
}

// The vector scaled to length 1. A zero vector stays zero.
INLINE Vec unit(Vec a) {
    return scale(a, 1 / at_least(length(a), TINY));
}

// The unit vector of the horizontal part.
INLINE Vec flat_unit(Vec a) {
    return unit((Vec){a.x, a.y, splat(0)});
}

// a in the lanes where the condition holds, and b in the rest.
INLINE Vec vec_pick(mask condition, Vec a, Vec b) {
    return (Vec){pick(condition, a.x, b.x), pick(condition, a.y, b.y), pick(condition, a.z, b.z)};
}

// The angle between two vectors, from 0 to pi.
INLINE wide angle_between(Vec a, Vec b) {
    return wide_angle(length(cross(a, b)), dot(a, b));
}

// The angle between two vectors, seen from above and to either side.
INLINE wide flat_angle_between(Vec a, Vec b) {
    return wide_angle(wide_abs(flat_cross(a, b)), flat_dot(a, b));
}

#endif
