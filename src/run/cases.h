// A problem from a list of cases in the caller's memory, which is read in place.
#ifndef RUN_CASES_H
#define RUN_CASES_H

#include "plan/problem.h"

// Takes rlreach_solve's arguments, whose cases become the only axis. It leaves the problem's pool
// to be freed, even when it fails.
Status problem_from_cases(Problem *problem, const Config *config, size_t count, size_t input_count,
                          const char *const names[], const double *const values[],
                          const size_t strides[], Error *error);

// Refuses values out of bounds, and marks the cases that lack one. It must follow
// problem_from_cases if that was given any input.
Status problem_check_cases(Problem *problem, const rlreach_run *run, Error *error);

#endif
