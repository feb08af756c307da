// One thread's arrays, in which it runs a program over one block after another.
#ifndef RUN_WORKSPACE_H
#define RUN_WORKSPACE_H

#include "plan/program.h"

// A box of cells. Only the entries of the axes in use mean anything.
typedef struct {
    size_t start[MAX_AXES], extent[MAX_AXES];
} Box;

typedef struct {
    const Program *program;
    float *floats;   // every buffer, each at its offset
    float *spare[2]; // for the steps of a broadcast along several axes
    Batch *batch;
    Box block;  // the one that the buffers hold
    bool fresh; // whether they hold none yet
} Workspace;

// Takes the memory from the pool. The program must outlive the workspace.
Status workspace_make(Workspace *workspace, const Program *program, Pool *pool, Error *error);

// Brings every buffer up to date for a block, and skips the steps whose axes have not moved.
void workspace_evaluate(Workspace *workspace, const Box *block, AxisSet axes);

// Where a buffer lies in this workspace.
static inline float *buffer_values(const Workspace *workspace, const Buffer *buffer) {
    return workspace->floats + buffer->offset;
}

// A buffer as a stage or a kernel reads it.
static inline Operand buffer_operand(const Workspace *workspace, const Buffer *buffer) {
    return (Operand){buffer_values(workspace, buffer), buffer->shape ? SIZE_MAX : 0};
}

#endif
