// Folds a tile's blocks into a summary.
#ifndef RUN_FOLD_H
#define RUN_FOLD_H

#include "run/collector.h"

// Folds in the block that the workspace holds.
void collect_summary(Collector *collector, const Workspace *workspace);

// Follows the tile's last block. A streamed summary is then in the array or the chunk, and a held
// one is ready for add_to_exact.
void close_summary(Collector *collector);

// Adds a closed tile to a held summary's exact totals, which the caller has locked.
void add_to_exact(const Collector *collector, uint64_t *exact);

#endif
