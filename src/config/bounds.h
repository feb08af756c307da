// The values that an input may take. Most that fail are in the wrong unit.
#ifndef CONFIG_BOUNDS_H
#define CONFIG_BOUNDS_H

#include <math.h>

#include "config/schema.h"

// What is subtracted from an input before a model sees it: the game clock, for T.
static inline double input_offset(const InputInfo *input, double now) {
    return input->field == F_T ? now : 0;
}

// Whether the input may take this value, which is never so for NaN.
static inline bool within_bounds(const InputInfo *input, double value, double now) {
    value -= input_offset(input, now);
    // Taking off `now` rounds, so that 64.4 - 4.4 is a little over the limit of 60.
    double rounding = input->field == F_T ? 1e-6 : 0;
    return value >= input->low && value <= input->high + rounding &&
           (!input->whole || value == (int)value);
}

// Explains a value that is not within bounds. `place` goes before the message.
void describe_bounds(Error *error, Origin origin, const char *place, const InputInfo *input,
                     double value, double now);

#endif
