// A problem from a list of cases in the caller's memory, which is read in place.
#ifndef RUN_CASES_H
#define RUN_CASES_H

#include "plan/problem.h"

// Takes rlreach_solve's arguments, whose cases become the only axis. It leaves the problem's pool
// to be freed, even when it fails.
Status problem_from_cases(Problem *problem, const Config *config, size_t count, size_t input_count,
                          const char *const names[], const double *const values[],
                          const size_t strides[], Error *error);

// rlreach_solve's arguments. Without `values`, the inputs' columns are to be filled in later.
typedef struct {
    size_t count, input_count;
    const char *const *names;
    const double *const *values;
    const size_t *strides;
} Cases;

// The same, but the config's axis for one input may follow that of the cases.
Status problem_from_cases_along(Problem *problem, const Config *config, Cases cases, Field axis,
                                Error *error);

// Refuses an input's values that are out of bounds, and sets `any_missing` if a case lacks one.
Status check_case_values(const Problem *problem, const Source *source, bool *any_missing,
                         Error *error);

// Refuses values out of bounds, and marks the cases that lack one. It must follow
// problem_from_cases if that was given any input.
Status problem_check_cases(Problem *problem, const rlreach_run *run, Error *error);

#endif
