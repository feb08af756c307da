// One case, with every map that a model has for it.
#ifndef RUN_SOLVE_H
#define RUN_SOLVE_H

#include "base/error.h"
#include "model/core/stage.h"

// Solves the config's one case with this model, whatever model and maps the config names. Sets
// `has` and `values` for each map that applies, by field.
Status solve_every_map(const rlreach_config *config, Model model, bool has[END_OF_MAPS],
                       double values[END_OF_MAPS], Error *error);

#endif
