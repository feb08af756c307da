// Gathers one output over one tile, a block at a time.
#ifndef RUN_COLLECTOR_H
#define RUN_COLLECTOR_H

#include "run/sink.h"

// Sums or leasts: one for each of a block's cells while the blocks step along folded axes only,
// and one for each of the tile's cells of the summary.
typedef struct {
    double *lanes, *tile;
} Totals;

typedef struct {
    const Pass *pass;
    const Binding *binding;
    const Problem *problem;
    const Box *tile;
    char *array; // the caller's, if results go straight there
    char *chunk;
    size_t chunk_cells;
    size_t array_strides[MAX_AXES], chunk_strides[MAX_AXES];

    Totals values, weights;
    Box held; // the block that the lanes hold, if `holding`
    bool holding;
} Collector;

Status collector_make(Collector *collector, const Pass *pass, const Binding *binding, void *array,
                      Pool *pool, Error *error);
void collector_start(Collector *collector, const Box *tile);

void collect_map(Collector *collector, const Workspace *workspace);
void collect_summary(Collector *collector, const Workspace *workspace);

// After the tile's last block. Then a streamed summary is in the array or the chunk, and a
// held one is ready to be added to its exact totals.
void close_summary(Collector *collector);
void add_to_exact(const Collector *collector, uint64_t *exact);

static const size_t ORIGIN[MAX_AXES] = {0};

#endif
