// Seeded random numbers that are the same everywhere.
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include <stdint.h>

static inline double uniform(uint64_t *state, double low, double high) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(*state >> 11) / 9007199254740992.0;
}

static inline int below(uint64_t *state, int count) {
    return (int)uniform(state, 0, count);
}

#endif
