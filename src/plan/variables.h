// The labelled result, which files and Python both take from here.
#ifndef PLAN_VARIABLES_H
#define PLAN_VARIABLES_H

#include "plan/outputs.h"

#define FORMAT_VERSION 1

typedef struct {
    const char *name;
    const void *value;
    size_t length; // 0 for text
    bool wide;     // whether its numbers are uint16_t, and not uint8_t
} Attribute;

// An axis, a coordinate or an output.
typedef struct {
    const char *name;
    rlreach_type type;
    AxisSet axes;
    const double *values; // NULL for an output
    Attribute attributes[12];
    size_t attribute_count;
} Variable;

// Lists the axes, the other coordinates and the outputs, in the problem's pool. One more variable,
// past `count`, holds the attributes of the result itself.
Status variables_make(Variable **variables, size_t *count, Problem *problem, const Outputs *outputs,
                      Error *error);

#endif
