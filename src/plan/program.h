// A stage graph laid out for blocks of one shape. Each value is held over only the axes that it
// varies along, is broadcast where a stage needs more, and is kept for as long as those axes stand
// still.
#ifndef PLAN_PROGRAM_H
#define PLAN_PROGRAM_H

#include "plan/problem.h"

// A row-major array in a workspace.
typedef struct Buffer {
    AxisSet axes;  // what the values depend on
    AxisSet shape; // the array's dimensions; with none, it is one vector of equal values
    size_t offset; // in floats
    struct Buffer *next_broadcast; // the same values in another shape
} Buffer;

typedef enum {
    STEP_LOAD,      // converts a stretch of a column to floats
    STEP_BROADCAST, // repeats a buffer along more axes
    STEP_MASK,      // replaces the values whose flag is not set
    STEP_STAGE,     // runs one of the model's stages
} StepKind;

// One operation over a block. Its axes and shape are those of each of its `out`.
typedef struct Step {
    AxisSet axes, shape;
    struct Step *next;
    StepKind kind;
    const Stage *stage;
    size_t memory_offset, memory_cells; // of the stage's StageMemory; the offset is in floats
    Column column;                      // what a load reads
    Conversion conversion;              // a load's; a mask takes its fill from `missing`
    const Buffer **in;
    size_t out_count;
    Buffer out[];
} Step;

typedef struct {
    const Problem *problem;
    Pool *pool;
    char *slab; // memory for steps, of which the first `slab_left` bytes are free
    size_t slab_left;
    const size_t *block; // a full block's extents, by axis
    AxisSet shape;       // the axes along which a block has more than one cell
    Step *first, *last;
    size_t floats; // the size of a workspace
    Buffer *fields[FIELD_COUNT];
} Program;

// Adds the steps behind the `wanted` fields, and fills in `fields` for those.
Status program_build(Program *program, Problem *problem, AxisSet axes, const size_t block[],
                     const bool wanted[FIELD_COUNT], Error *error);

// The next three give NULL without memory or for a NULL argument, so a chain needs only one check.

// A buffer of a column's values, as they were given.
Buffer *program_load(Program *program, Column column);
// The same values in a larger shape. Each shape of a buffer is made only once.
Buffer *program_broadcast(Program *program, Buffer *buffer, AxisSet shape);
// A buffer with the value where the flag is set, and `fill` elsewhere.
Buffer *program_mask(Program *program, Buffer *value, Buffer *flag, float fill);

// Room for that many cells, with what vector loops may spill past them.
static inline size_t padded(size_t cells) {
    return (cells / MAX_LANES + 2) * MAX_LANES;
}

#endif
