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
    struct Step *maker;
    // Where the values of the selected cells lie side by side. If that is not `offset`, they are
    // gathered there.
    size_t selected_offset;
    bool read; // by a later step
} Buffer;

typedef enum {
    STEP_LOAD,      // converts a stretch of a column to floats
    STEP_BROADCAST, // repeats a buffer along more axes
    STEP_MASK,      // replaces the values whose flag is not set
    STEP_SPREAD,    // puts the selected cells whose flag is set back in their places, among zeros
    STEP_STAGE,     // runs one of the model's stages
} StepKind;

// One operation over a block. Its axes and shape are those of each of its `out`.
typedef struct Step {
    AxisSet axes, shape;
    struct Step *next;
    StepKind kind;
    bool selective; // it runs for the selected cells alone, and writes them side by side
    bool deferred;  // it runs only when a workspace is asked to complete its block
    const Stage *stage;
    Field input;                        // that a load reads, or NO_FIELD for any other column
    size_t memory_offset, memory_cells; // of the stage's StageMemory; the offset is in floats
    Column column;                      // what a load reads
    Conversion conversion;              // a load's; a mask takes its fill from `missing`
    Buffer **in;
    size_t in_count, out_count;
    Buffer out[];
} Step;

typedef struct {
    const Problem *problem;
    Pool *pool;
    char *slab; // memory for steps, of which the first `slab_left` bytes are free
    size_t slab_left;
    const size_t *block; // a full block's extents, by axis
    AxisSet shape;       // the axes along which a block has more than one cell
    AxisSet remembered;  // those of the stages that keep memory, whose work is dear to repeat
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

// Makes the loads follow a change to the inputs' columns, or to `now`.
void program_follow_inputs(Program *program);

// ---- Computing only some cells of a block. A step that varies along all of `axes` runs anew for
// each block, so it can leave cells out. The others are kept from block to block, and stay whole.

// Makes those steps selective. It must follow the last stage and mask.
void program_allow_selection(Program *program, AxisSet axes);
// Whether a buffer holds only the selected cells.
static inline bool is_selective(const Buffer *buffer) {
    return buffer->maker->selective;
}
// The buffer in the block's shape, and such that its selected cells can be read side by side.
Buffer *program_select(Program *program, Buffer *buffer);
// A whole block with a selective value where a selective flag is set, and 0 elsewhere.
Buffer *program_spread(Program *program, Buffer *value, Buffer *flag);
// Defers every step that this buffer does not depend on.
void program_defer_all_but(Program *program, const Buffer *buffer);

// Room for that many cells, with what vector loops may spill past them.
static inline size_t padded(size_t cells) {
    return (cells / MAX_LANES + 2) * MAX_LANES;
}

#endif
