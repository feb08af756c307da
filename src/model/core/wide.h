// The wide float: one value per vector lane, with as many lanes as this build's instruction set.
// Only correctly rounded operations appear, and none is fused, so every set gives the same bits.
#ifndef MODEL_CORE_WIDE_H
#define MODEL_CORE_WIDE_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define LANES 16
#define NATIVE(operation) _mm512_##operation##_ps
#define NATIVE_ANY(m) _mm512_test_epi32_mask((__m512i)(m), (__m512i)(m))
#define NATIVE_PAIRS(a, b) _mm512_madd_epi16((__m512i)(a), (__m512i)(b))
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define NATIVE(operation) _mm256_##operation##_ps
#define NATIVE_ANY(m) _mm256_movemask_ps((__m256)(m))
#define NATIVE_PAIRS(a, b) _mm256_madd_epi16((__m256i)(a), (__m256i)(b))
#elif defined(__SSE2__)
#include <emmintrin.h>
#define LANES 4
#define NATIVE(operation) _mm_##operation##_ps
#define NATIVE_ANY(m) _mm_movemask_ps((__m128)(m))
#define NATIVE_PAIRS(a, b) _mm_madd_epi16((__m128i)(a), (__m128i)(b))
#else
#define LANES 4
#endif

// A file over `wide` is compiled once per instruction set, and names its exports with this.
#ifndef ISA
#define ISA baseline
#endif
#define JOIN_NAMES(name, isa) name##_##isa
#define JOIN_EXPANDED(name, isa) JOIN_NAMES(name, isa)
#define PER_ISA(name) JOIN_EXPANDED(name, ISA)

#define INLINE static inline __attribute__((always_inline, unused))

typedef float wide __attribute__((vector_size(4 * LANES)));
typedef int32_t mask __attribute__((vector_size(4 * LANES))); // all ones where a comparison holds
typedef float unaligned_wide __attribute__((vector_size(4 * LANES), aligned(4)));

// Whole numbers, whose sums wrap round.
typedef uint32_t words __attribute__((vector_size(4 * LANES)));

// The same value in every lane.
INLINE wide splat(float value) {
    return value - (wide){0};
}

// Reads a vector, at any alignment.
INLINE wide wide_load(const float *from) {
    return *(const unaligned_wide *)from;
}

// Writes a vector, at any alignment.
INLINE void wide_store(float *to, wide value) {
    *(unaligned_wide *)to = value;
}

// Chooses between two values, lane by lane.
INLINE wide pick(mask condition, wide if_true, wide if_false) {
    return (wide)((condition & (mask)if_true) | (~condition & (mask)if_false));
}

// The value where the condition holds, and zero elsewhere.
INLINE wide only(mask condition, wide value) {
    return (wide)(condition & (mask)value);
}

// 1 where the condition holds, and 0 elsewhere.
INLINE wide as_flag(mask condition) {
    return only(condition, splat(1));
}

// The absolute value.
INLINE wide wide_abs(wide x) {
    return (wide)((mask)x & INT32_MAX);
}

#ifdef NATIVE
// The lesser value, and b if either is NaN.
INLINE wide wide_min(wide a, wide b) {
    return NATIVE(min)(a, b);
}

// The greater value, and b if either is NaN.
INLINE wide wide_max(wide a, wide b) {
    return NATIVE(max)(a, b);
}

// The square root.
INLINE wide wide_sqrt(wide x) {
    return NATIVE(sqrt)(x);
}

// Whether the condition holds in any lane.
INLINE bool any_lane(mask condition) {
    return NATIVE_ANY(condition) != 0;
}

// Each word is a pair of signed 16-bit numbers, and this is the dot product of two such pairs.
INLINE words dot_pairs(words a, words b) {
    return (words)NATIVE_PAIRS(a, b);
}
#else
// The same five, for a processor whose own instructions are not named above.
INLINE wide wide_min(wide a, wide b) {
    return pick(a < b, a, b);
}

INLINE wide wide_max(wide a, wide b) {
    return pick(a > b, a, b);
}

INLINE wide wide_sqrt(wide x) {
    return (wide){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

INLINE bool any_lane(mask condition) {
    return (condition[0] | condition[1] | condition[2] | condition[3]) != 0;
}

INLINE words dot_pairs(words a, words b) {
    return (words)(((mask)(a << 16) >> 16) * ((mask)(b << 16) >> 16)) +
           (words)(((mask)a >> 16) * ((mask)b >> 16));
}
#endif

// x, raised to `low` if it is less.
INLINE wide at_least(wide x, float low) {
    return wide_max(x, splat(low));
}

// x, lowered to `high` if it is more.
INLINE wide at_most(wide x, float high) {
    return wide_min(x, splat(high));
}

// x, held between the two.
INLINE wide clamp(wide x, float low, float high) {
    return at_most(at_least(x, low), high);
}

// The same, for limits that differ by lane.
INLINE wide between(wide x, wide low, wide high) {
    return wide_min(wide_max(x, low), high);
}

// The nearest whole number, for |x| under 2^22. Adding 1.5 * 2^23 pushes the fraction out of the
// mantissa.
INLINE wide wide_round(wide x) {
    return (x + 12582912.0f) - 12582912.0f;
}

// A convex curve that is straight between these points, which makes it the highest of its lines.
INLINE wide highest_line(const float xs[], const float ys[], int count, wide x) {
    wide highest = splat(ys[count - 1]);
#pragma GCC unroll 8
    for (int i = 0; i + 1 < count; i++) {
        float slope = (ys[i + 1] - ys[i]) / (xs[i + 1] - xs[i]);
        highest = wide_max(highest, (ys[i] - slope * xs[i]) + slope * x);
    }
    return highest;
}

// Copies some lanes between two structs whose every member is a `wide` or a `mask`.
INLINE void copy_lanes(void *to, const void *from, size_t size, mask lanes) {
    typedef wide __attribute__((may_alias)) member;
    for (size_t i = 0; i < size / sizeof(wide); i++)
        ((member *)to)[i] = pick(lanes, ((const member *)from)[i], ((member *)to)[i]);
}

#define PI 3.14159265358979323846f

// A divisor is held above this, so that 0 / 0 gives 0. Its square is still a normal float.
#define TINY 1e-18f

// The root of a t² + b t = c that is not negative.
INLINE wide rising_root(wide a, wide b, wide c) {
    return 2 * c / at_least(b + wide_sqrt(b * b + 4 * a * c), TINY);
}

// The angle from the x axis to (x, y) for y >= 0, from 0 to pi, and 0 at the origin.
// A minimax polynomial, with a relative error of 1.1e-7.
INLINE wide wide_angle(wide y, wide x) {
    wide run = wide_abs(x);
    wide t = wide_min(y, run) / at_least(wide_max(y, run), TINY);
    wide s = t * t;
    wide low = -0.333323916f + s * (0.19974214f + s * (-0.140413269f + s * 0.0996847035f));
    wide high = -0.0602030855f + s * (0.0247340278f - s * 0.00482252327f);
    wide angle = t + t * s * (low + (s * s) * (s * s) * high);
    angle = pick(y > run, PI / 2 - angle, angle);
    return pick(x < 0, PI - angle, angle);
}

// The same for any y, from -pi to pi.
INLINE wide signed_angle(wide y, wide x) {
    wide angle = wide_angle(wide_abs(y), x);
    return pick(y < 0, -angle, angle);
}

typedef struct {
    wide sin, cos;
} SinCos;

// By Taylor series, for an angle within an eighth of a turn.
INLINE SinCos small_sincos(wide x) {
    wide s = x * x;
    return (SinCos){
        x + x * s * (-1.0f / 6 + s * (1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880)))),
        1 + s * (-0.5f + s * (1.0f / 24 + s * (-1.0f / 720 + s * (1.0f / 40320))))};
}

// The same about the nearest quarter turn, for angles of a few turns at most.
INLINE SinCos wide_sincos(wide angle) {
    wide quarters = wide_round(angle * (2 / PI));
    SinCos rest = small_sincos((angle - quarters * 1.5703125f) - quarters * 4.83826794897e-4f);
    mask quadrant = __builtin_convertvector(quarters, mask);
    mask swapped = (quadrant & 1) != 0;
    SinCos turned = {pick(swapped, rest.cos, rest.sin), pick(swapped, rest.sin, rest.cos)};
    return (SinCos){pick((quadrant & 2) != 0, -turned.sin, turned.sin),
                    pick(((quadrant + 1) & 2) != 0, -turned.cos, turned.cos)};
}

#endif
