// Packs the few cells of a batch that need dear work into full vectors.
#ifndef MODEL_GAME_PACKING_H
#define MODEL_GAME_PACKING_H

#include "model/core/cells.h"

// The work is a stage of its own. It may also read what it has written.
typedef struct {
    const Batch *batch;
    const Stage *work;
    size_t chosen[LANES];
    int count;
} Packing;

// Does the work for the cells that wait, if any do.
static void finish_packing(Packing *packing) {
    if (packing->count == 0)
        return;
    const FieldId *reads = packing->work->reads, *writes = packing->work->writes;
    for (int lane = packing->count; lane < LANES; lane++)
        packing->chosen[lane] = packing->chosen[0];
    Gathered gathered;
    float results[MAX_WRITES][LANES];
    gather(&gathered, packing->batch, reads, field_count(reads), packing->chosen);
    gathered.batch.count = LANES;
    for (size_t i = 0; writes[i] != NO_FIELD; i++) {
        gathered.batch.out[writes[i]] = results[i];
        gathered.batch.in[writes[i]] = (Operand){results[i], 0};
    }
    packing->work->run(&gathered.batch);
    for (size_t i = 0; writes[i] != NO_FIELD; i++)
        for (int lane = 0; lane < packing->count; lane++)
            packing->batch->out[writes[i]][packing->chosen[lane]] = results[i][lane];
    packing->count = 0;
}

// Has the work done for these lanes, now or by finish_packing.
INLINE void pack(Packing *packing, Cells cells, mask lanes) {
    if (!any_lane(lanes))
        return;
    for (int lane = 0; lane < LANES && cells.index + (size_t)lane < cells.batch->count; lane++) {
        packing->chosen[packing->count] = cells.index + (size_t)lane;
        packing->count += lanes[lane] != 0;
        if (packing->count == LANES)
            finish_packing(packing);
    }
}

#endif
