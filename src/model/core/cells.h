// What a stage's body is written with.
#ifndef MODEL_CORE_CELLS_H
#define MODEL_CORE_CELLS_H

#include "model/core/stage.h"
#include "model/core/vec.h"

// The cells of a batch that one vector holds, from `index` on.
typedef struct {
    const Batch *batch;
    size_t index;
} Cells;

// Loops over a batch, a vector of cells at a time.
#define EACH_VECTOR(cells, of)                                                                     \
    for (Cells cells = {(of), 0}; (cells).index < (of)->count; (cells).index += LANES)

// A field's values in these cells. The stage must list it in `reads`.
INLINE wide get(Cells cells, int field) {
    Operand operand = cells.batch->in[field];
    return wide_load(operand.values + (cells.index & operand.index_mask));
}

// The same for a vector, named by its x.
INLINE Vec get_vec(Cells cells, int first) {
    return (Vec){get(cells, first), get(cells, first + 1), get(cells, first + 2)};
}

// Sets a field in these cells. The stage must list it in `writes`.
INLINE void put(Cells cells, int field, wide value) {
    wide_store(cells.batch->out[field] + cells.index, value);
}

// The same for a vector, named by its x.
INLINE void put_vec(Cells cells, int first, Vec value) {
    put(cells, first, value.x);
    put(cells, first + 1, value.y);
    put(cells, first + 2, value.z);
}

// A reason's bit where the check fails, and 0 elsewhere.
INLINE wide reason_if(mask fails, int reason) {
    return only(fails, splat((float)reason));
}

// Writes `reason`, a sum of reason_if, and `feasible` to match.
INLINE void put_verdict(Cells cells, wide reason) {
    put(cells, F_REASON, reason);
    put(cells, F_FEASIBLE, as_flag(reason == 0));
}

#endif
