// One case, with every map that a model has for it.
#ifndef RUN_SOLVE_H
#define RUN_SOLVE_H

#include "base/error.h"
#include "model/core/stage.h"

// Solves the config's one case with this model, whatever model and maps the config names. Sets
// `has` and `values` by field, for each map that applies, for the inputs as the model sees them,
// and for F_IN_GOAL.
Status solve_every_map(const rlreach_config *config, Model model, bool has[FIELD_COUNT],
                       float values[FIELD_COUNT], Error *error);

#endif
