// Gathers one output over one tile, a block at a time.
#ifndef RUN_COLLECTOR_H
#define RUN_COLLECTOR_H

#include "plan/pass.h"
#include "run/workspace.h"

// A summary's running sums or minima, in two stages. Blocks that differ only along folded axes
// pile up cell by cell in `block`, which is quick. That is emptied into `tile` when one differs
// more.
typedef struct {
    double *block; // an entry for each of a block's cells
    double *tile;  // an entry for each cell of the summary's chunk
} RunningTotals;

typedef struct {
    const Pass *pass;
    const Binding *binding;
    const Problem *problem;
    const Box *tile;
    char *array; // the caller's, if results go straight there
    char *chunk; // or else where they gather for the sink, unless the summary is held whole
    size_t chunk_cells;
    size_t array_strides[MAX_AXES], chunk_strides[MAX_AXES];
    size_t place_strides[MAX_AXES]; // that number the cells which fold into one, in row-major order

    RunningTotals values, weights; // only a share or a mean has weights
    RunningTotals keys, places;    // only FOLD_VALUE has these
    Box piled;                     // the first of the blocks that have piled up, if `piling`
    bool piling;
} Collector;

// Takes the memory from the pool. `array` is the caller's array for the output, or NULL.
Status collector_make(Collector *collector, const Pass *pass, const Binding *binding, void *array,
                      Pool *pool, Error *error);

// Starts on a new tile, which must last until that is delivered.
void collector_start(Collector *collector, const Box *tile);

// Stores a map's values as its type.
void store_values(const Kernels *kernels, void *to, const float *values, size_t count,
                  rlreach_type type);

// Stores a map's part of the block that the workspace holds.
void collect_map(Collector *collector, const Workspace *workspace);

#endif
