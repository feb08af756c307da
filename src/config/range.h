// Evenly spaced axis values, each the decimal that a person would have written.
#ifndef CONFIG_RANGE_H
#define CONFIG_RANGE_H

#include "base/error.h"

// Every index along an axis is exact as a float.
#define MAX_AXIS_LENGTH ((size_t)1 << 24)

// A step of 0 means that the count was given instead.
typedef struct {
    double from, to, step;
    size_t count;
} Range;

// These check a range and count its values. `name` is for messages.
Status range_by_step(Range *range, const char *name, Origin origin, Error *error);
Status range_by_count(Range *range, double count, const char *name, Origin origin, Error *error);
Status check_axis_length(double count, const char *name, Origin origin, Error *error);

void range_fill(const Range *range, double *values);

#endif
