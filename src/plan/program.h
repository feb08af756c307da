// A stage graph laid out for blocks of one shape. Each value is held over only the axes that it
// varies along, is broadcast where a stage needs more, and is kept for as long as those axes stand
// still.
#ifndef PLAN_PROGRAM_H
#define PLAN_PROGRAM_H

#include "plan/problem.h"

// A box of cells. Only the entries of the axes in use mean anything.
typedef struct {
    size_t start[MAX_AXES], extent[MAX_AXES];
} Box;

// A row-major array in a workspace.
typedef struct Buffer {
    AxisSet axes;  // what the values depend on
    AxisSet shape; // the array's dimensions; with none, it is one vector of equal values
    size_t offset;
    struct Buffer *next_broadcast;
} Buffer;

typedef enum { STEP_LOAD, STEP_BROADCAST, STEP_KEEP, STEP_STAGE } StepKind;

typedef struct Step {
    AxisSet axes, shape;
    struct Step *next;
    StepKind kind;
    const Stage *stage;
    Column column;
    Conversion conversion; // a keep fills with its `missing`
    const Buffer **in;
    size_t out_count;
    Buffer out[];
} Step;

typedef struct {
    const Problem *problem;
    Pool *pool;
    const size_t *block; // the largest extents
    AxisSet lanes;       // the axes along which a block has more than one cell
    Step *first, *last;
    size_t floats; // in a workspace
    Buffer *fields[FIELD_COUNT];
} Program;

// Fills `fields` for those that are `wanted`, with the steps behind them.
Status program_build(Program *program, Problem *problem, AxisSet axes, const size_t block[],
                     const bool wanted[FIELD_COUNT], Error *error);

// These add a step where one is needed. They give NULL without memory, or for a NULL argument.
Buffer *program_load(Program *program, Column column);
Buffer *program_broadcast(Program *program, Buffer *buffer, AxisSet shape);
Buffer *program_keep(Program *program, Buffer *value, Buffer *flag, float fill);

// One thread's arrays.
typedef struct {
    const Program *program;
    float *floats, *spare[2];
    Batch *batch;
    Box block;
    bool fresh;
} Workspace;

Status workspace_make(Workspace *workspace, const Program *program, Pool *pool, Error *error);

// Brings every buffer up to date for a block.
void workspace_evaluate(Workspace *workspace, const Box *block, AxisSet axes);

static inline float *buffer_values(const Workspace *workspace, const Buffer *buffer) {
    return workspace->floats + buffer->offset;
}

static inline Operand buffer_operand(const Workspace *workspace, const Buffer *buffer) {
    return (Operand){buffer_values(workspace, buffer), buffer->shape ? SIZE_MAX : 0};
}

// Room for that many cells, with what vector loops may spill past them.
static inline size_t padded(size_t cells) {
    return (cells / MAX_LANES + 2) * MAX_LANES;
}

#endif
