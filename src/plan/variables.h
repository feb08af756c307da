// The labelled result, which files and Python both take from here.
#ifndef PLAN_VARIABLES_H
#define PLAN_VARIABLES_H

#include "plan/plan.h"

#define FORMAT_VERSION 1

typedef struct {
    const char *name;
    const void *value;
    size_t length; // 0 for text
    bool wide;     // whether its numbers are uint16_t, and not uint8_t
} Attribute;

struct Variable {
    const char *name;
    rlreach_type type;
    AxisSet axes;
    const double *values;
    Attribute attributes[8];
    size_t attribute_count;
};

Status plan_variables(Plan *plan, Error *error);

#endif
