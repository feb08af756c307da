// Chooses the shapes of a pass's tiles and blocks.
#ifndef PLAN_TILES_H
#define PLAN_TILES_H

#include "plan/pass.h"

// Whether tiles can be cut that suit all of a pass's outputs.
bool tiles_can_fit(const Pass *pass, const size_t lengths[]);

// Sets the pass's tile and block, and its outputs' chunks. Only parts that were cut alike can
// merge, so a change here means that one sweep's shards must all come from the same release.
void cut_pass(Pass *pass, const Problem *problem);

#endif
