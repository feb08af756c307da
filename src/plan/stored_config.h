// A config as text, with its overrides and defaults filled in, that runs the same sweep again.
#ifndef PLAN_STORED_CONFIG_H
#define PLAN_STORED_CONFIG_H

#include "plan/problem.h"

Status write_config(Problem *problem, const char **text, Error *error);
Status write_aim(const Config *config, Pool *pool, const char **text, Error *error);

#endif
