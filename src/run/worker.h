// One thread's part in a sweep.
#ifndef RUN_WORKER_H
#define RUN_WORKER_H

#include "run/task.h"

// What the threads share.
typedef struct {
    const Plan *plan;
    const Sink *sink;
    Task task;
    _Atomic uint64_t next_round[MAX_OUTPUTS]; // by pass: see tile_of_shard
    // By output: the exact totals of a summary that is held whole. The task's lock guards these,
    // and the run's tally.
    uint64_t *exact[MAX_OUTPUTS];
} Sweep;

// Takes each pass's tiles until none is left.
Status work_on_sweep(void *sweep, Pace *pace, Error *error);

#endif
