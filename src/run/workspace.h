// One thread's arrays, in which it runs a program over one block after another.
#ifndef RUN_WORKSPACE_H
#define RUN_WORKSPACE_H

#include "plan/program.h"

// A box of cells. Only the entries of the axes in use mean anything.
typedef struct {
    size_t start[MAX_AXES], extent[MAX_AXES];
} Box;

// The extent of a piece that is `step` long, unless the end comes first.
static inline size_t extent_at(size_t start, size_t end, size_t step) {
    return end - start < step ? end - start : step;
}

typedef struct {
    const Program *program;
    float *floats;   // every buffer, each at its offset
    float *spare[2]; // for the steps of a broadcast along several axes
    Batch *batch;
    Box block;                 // the one that the buffers hold
    bool fresh;                // whether they hold none yet, or the inputs have changed
    const uint32_t *selection; // the cells that selective steps compute, or NULL for all
    size_t selected;           // how many those are
    bool reselected;           // since the last block
    const Buffer *listed;      // the flag that `flagged` is up to date for, or NULL
    size_t flagged_count;
    uint32_t *flagged; // room for a list of a block's cells
} Workspace;

// Takes the memory from the pool. The program must outlive the workspace.
Status workspace_make(Workspace *workspace, const Program *program, Pool *pool, Error *error);

// Brings every buffer up to date for a block, and skips the steps whose axes have not moved.
void workspace_evaluate(Workspace *workspace, const Box *block, AxisSet axes);

// Runs the deferred steps too, for the same block and the cells that are now selected.
void workspace_complete(Workspace *workspace);

// Has selective steps compute only these cells of each block from now on, or all for NULL. They are
// numbered row-major, at least one, and must stay as they are until the next call.
void workspace_select(Workspace *workspace, const uint32_t *cells, size_t count);

// How many cells the selective steps compute.
static inline size_t selected_count(const Workspace *workspace) {
    return workspace->selection ? workspace->selected
                                : product_over(workspace->block.extent, workspace->program->shape);
}

// The selected cells' values, of a buffer that is selective or that program_select gave.
static inline float *selected_values(const Workspace *workspace, const Buffer *buffer) {
    return workspace->floats + (workspace->selection ? buffer->selected_offset : buffer->offset);
}

// The number in the block of one of the selected cells.
static inline size_t selected_cell(const Workspace *workspace, size_t index) {
    return workspace->selection ? workspace->selection[index] : index;
}

// Lists in `flagged` the selected cells, by their index, whose flag is set. Returns how many.
size_t workspace_list_flagged(Workspace *workspace, const Buffer *flag);

// Where a buffer lies in this workspace.
static inline float *buffer_values(const Workspace *workspace, const Buffer *buffer) {
    return workspace->floats + buffer->offset;
}

// A buffer as a stage or a kernel reads it.
static inline Operand buffer_operand(const Workspace *workspace, const Buffer *buffer) {
    return (Operand){buffer_values(workspace, buffer), buffer->shape ? SIZE_MAX : 0};
}

#endif
