// Evaluates a single case, for callers that need more of its fields than the maps.
#ifndef RUN_ONE_CASE_H
#define RUN_ONE_CASE_H

#include "plan/problem.h"

// Sets `values` for each `wanted` field of a problem that has one case. Both are by field.
Status evaluate_case(Problem *problem, const bool wanted[FIELD_COUNT], float values[FIELD_COUNT],
                     Error *error);

#endif
