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

// In these three, `name` is the input's, for messages.

// Checks a range that has its ends and step, and counts its values.
Status range_by_step(Range *range, const char *name, Origin origin, Error *error);
// Checks the count of a range that has its ends, and sets it.
Status range_by_count(Range *range, double count, const char *name, Origin origin, Error *error);
// Refuses an axis that is empty or too long.
Status check_axis_length(double count, const char *name, Origin origin, Error *error);

// Writes the range's `count` values.
void range_fill(const Range *range, double *values);

#endif
