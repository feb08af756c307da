// Finds the slips that a stage's lists can hold. Each check returns a sentence about the first slip
// that it finds, which lasts until the next check, or NULL if there is none.
#ifndef SUPPORT_STAGE_CHECKS_H
#define SUPPORT_STAGE_CHECKS_H

#include "plan/problem.h"

// A field's constant, such as "F_CAR_X" or "F_PRIVATE + 2". It lasts until the next call.
const char *field_name(int field);

// Looks for lists that overflow, and for private fields that their own file has not written.
const char *slip_in_lists(const StageList *list);

// Looks for a map that none of the models writes.
const char *map_without_stage(const ModelDefinition models[], size_t count);

// Runs the stages that the problem's maps need, on cells drawn from its axes. Looks for a field
// that is used but not listed, listed but not written, or read before it is written. Sets `ran` for
// each stage of the graph.
const char *slip_in_running(const Problem *problem, bool ran[MAX_STAGES]);

#endif
