// The directions from a ball that lie between two posts, seen from above.
#ifndef MODEL_SHARED_WEDGE_H
#define MODEL_SHARED_WEDGE_H

#include "model/core/vec.h"

typedef struct {
    Vec middle;
    wide half_angle; // which may be over a quarter turn
} Wedge;

// The wedge between two posts, each given by its x and y.
INLINE Wedge wedge_between(const float left_post[2], const float right_post[2], Vec ball) {
    Vec left = flat_unit(sub(vec_splat(left_post[0], left_post[1], 0), ball));
    Vec right = sub(vec_splat(right_post[0], right_post[1], 0), ball);
    wide span = signed_angle(flat_cross(left, right), flat_dot(left, right));
    wide half = 0.5f * pick(span < 0, span + 2 * PI, span);
    SinCos turn = wide_sincos(half);
    return (Wedge){
        {left.x * turn.cos - left.y * turn.sin, left.x * turn.sin + left.y * turn.cos, splat(0)},
        half};
}

#endif
