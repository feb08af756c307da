// For a pass that stops at a first yes: which cells of its blocks can still matter.
//
// A tile's blocks come in runs that differ only along folded axes, and so share their summary's
// cells. Each of those is open until a block has a yes for it.
#ifndef RUN_OPEN_CELLS_H
#define RUN_OPEN_CELLS_H

#include "plan/pass.h"
#include "run/workspace.h"

typedef struct {
    const Pass *pass;
    Box block;           // the block that was selected last
    uint32_t *homes;     // by cell of that block: the summary's cell that it folds into
    uint32_t *selection; // the workspace's
    // A moment is a block's start along the pass's first_yes.axis, or else its number in the run.
    // A yes closes its summary's cell from the next moment on.
    size_t moment, *found_at;
    // These count the summary's cells: all, with a yes, closed, and left out of the selection.
    size_t count, found, closed, dropped;
    size_t wasted;     // how often a closed one was computed, since the last selection
    size_t regathered; // the buffers that a selection would have to gather anew for each block
    Workspace screen;  // of the pass's first_yes.screen
    bool screening;    // no block of this run has had a cell in range yet
} OpenCells;

// Takes the memory from the pool.
Status open_cells_make(OpenCells *open, const Pass *pass, Pool *pool, Error *error);

// Selects in the workspace what is to be computed of a tile's next block. False if that is nothing.
bool select_open_cells(OpenCells *open, Workspace *workspace, const Box *tile, const Box *block);

// Takes in the yeses of the block that the workspace now holds. False if it has none.
bool close_found_cells(OpenCells *open, Workspace *workspace);

#endif
