// A config as text, with its overrides and defaults filled in, that runs the same sweep again.
#ifndef PLAN_STORED_CONFIG_H
#define PLAN_STORED_CONFIG_H

#include "plan/problem.h"

// Writes the whole config as YAML, in the problem's pool.
Status write_config(Problem *problem, const char **text, Error *error);
// Writes the aim alone, as one line of YAML.
Status write_aim(Problem *problem, const char **text, Error *error);

#endif
