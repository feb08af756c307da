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

// A field's value in one cell of a batch.
INLINE float get_one(const Batch *batch, int field, size_t cell) {
    return batch->in[field].values[cell & batch->in[field].index_mask];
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

// Room for some fields of any one cell in each lane.
typedef struct {
    Batch batch;
    float values[MAX_READS][LANES];
} Gathered;

// A vector whose lane i is the batch's cell chosen[i], with only the fields that are listed.
INLINE Cells gather(Gathered *gathered, const Batch *batch, const FieldId fields[], size_t count,
                    const size_t chosen[LANES]) {
    gathered->batch.settings = batch->settings;
    for (size_t i = 0; i < count; i++) {
        for (int lane = 0; lane < LANES; lane++)
            gathered->values[i][lane] = get_one(batch, fields[i], chosen[lane]);
        gathered->batch.in[fields[i]] = (Operand){gathered->values[i], 0};
    }
    return (Cells){&gathered->batch, 0};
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
