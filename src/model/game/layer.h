// One layer of a network. Its values and weights are 16-bit whole numbers, since a processor
// multiplies those twice as fast as floats, and every processor gets the same sums.
#ifndef MODEL_GAME_LAYER_H
#define MODEL_GAME_LAYER_H

#include <string.h>

#include "model/core/wide.h"

#define VALUE_SCALE 2048.0f // the whole number that stands for 1
#define WEIGHT_SCALE 2048.0f
#define BIAS_INPUT 4.0f // a bias is the weight of an input that is always this

#define GROUP 8 // units that are summed together, to keep the processor's adders busy
#define GROUPS_AT_ONCE (LANES == 16 ? 3 : 1) // as many as there are registers for

typedef enum { LINEAR, SMOOTH, MONOTONE } Activation;

// Rounds values to the form that a layer takes, two to a word.
INLINE void pair_up(words pairs[], const wide values[], int count) {
    for (int i = 0; i < count; i += 2) {
        words halves[2];
        for (int k = 0; k < 2; k++)
            halves[k] = (words) __builtin_convertvector(
                wide_round(clamp(values[i + k] * VALUE_SCALE, -INT16_MAX, INT16_MAX)), mask);
        pairs[i / 2] = (halves[0] & 0xFFFF) | halves[1] << 16;
    }
}

// A monotone layer needs units that bend each way, since its weights cannot flip one over.
INLINE wide activated(wide sum, Activation activation, int unit) {
    if (activation == SMOOTH)
        return sum * clamp(sum * 0.25f + 0.5f, 0, 1);
    if (activation == MONOTONE)
        return unit % 2 ? at_most(sum, 0) : at_least(sum, 0);
    return sum;
}

// A pair of values times their weights, summed.
INLINE words weighed(words pair, const int16_t weights[2]) {
    uint32_t both;
    memcpy(&both, weights, sizeof both);
    return dot_pairs(pair, both + (words){0});
}

// Works out some groups of units, with all their sums kept in registers.
INLINE void sum_groups(wide *restrict out, int groups, const words pairs[], ptrdiff_t pair_count,
                       const int16_t *weights, Activation activation) {
    ptrdiff_t size = 2 * GROUP * (1 + pair_count);
    words sums[GROUPS_AT_ONCE * GROUP], bias = (uint32_t)(BIAS_INPUT * VALUE_SCALE) + (words){0};
#pragma GCC unroll 24
    for (ptrdiff_t k = 0; k < groups * GROUP; k++)
        sums[k] = weighed(bias, weights + k / GROUP * size + k % GROUP * 2);
    for (ptrdiff_t i = 0; i < pair_count; i++) {
        weights += 2 * GROUP;
#pragma GCC unroll 24
        for (ptrdiff_t k = 0; k < groups * GROUP; k++)
            sums[k] += weighed(pairs[i], weights + k / GROUP * size + k % GROUP * 2);
    }
#pragma GCC unroll 24
    for (int k = 0; k < groups * GROUP; k++)
        out[k] = activated(__builtin_convertvector((mask)sums[k], wide) *
                               (1 / (VALUE_SCALE * WEIGHT_SCALE)),
                           activation, k);
}

// Works out `count` units from `in_count` paired values, and returns the next layer's weights.
// The weights lie group by group: a pair for each unit's bias, and then for each pair of values.
INLINE const int16_t *run_layer(wide *restrict out, int count, const words pairs[], int in_count,
                                const int16_t *weights, Activation activation) {
    ptrdiff_t size = 2 + in_count, done = 0;
    for (; done + GROUPS_AT_ONCE * GROUP <= count; done += GROUPS_AT_ONCE * GROUP)
        sum_groups(out + done, GROUPS_AT_ONCE, pairs, in_count / 2, weights + done * size,
                   activation);
    for (; done < count; done += GROUP)
        sum_groups(out + done, 1, pairs, in_count / 2, weights + done * size, activation);
    return weights + count * size;
}

#endif
