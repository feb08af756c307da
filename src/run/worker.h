// One thread's part in a sweep.
#ifndef RUN_WORKER_H
#define RUN_WORKER_H

#include <pthread.h>
#include <stdatomic.h>

#include "run/collector.h"
#include "run/sink.h"

// What the threads share.
typedef struct {
    const Plan *plan;
    const Sink *sink;
    Run *run;
    _Atomic uint64_t next_round[MAX_OUTPUTS]; // by pass: see tile_of_shard
    _Atomic uint64_t work_done;
    double work_total, next_report;
    atomic_bool stopping;

    pthread_mutex_t lock;         // over what follows, and the run's verdicts
    uint64_t *exact[MAX_OUTPUTS]; // by output: the exact totals of a summary that is held whole
    Status status;
    Error *error;
} Sweep;

typedef struct {
    Sweep *sweep;
    bool reports; // only the calling thread tells of progress
    const Pass *pass;
    Pool pool;
    Workspace workspace;
    Collector *collectors;
    void *scratch;
    uint64_t unreported_work;
    int64_t cells, passed[REASON_COUNT]; // judged, and passing each check with all before it
} Worker;

// What one of the pass's cells costs, in cells of a closed form.
static inline uint64_t work_per_cell(const Pass *pass) {
    return pass->slow ? 1000 : 1;
}

// Keeps the first failure, and stops the other threads.
void sweep_fail(Sweep *sweep, Status status, const Error *error);

// Reports progress when that is due, and tells whether to stop.
bool worker_should_stop(void *worker);

// Takes the pass's tiles until none is left.
void worker_run_pass(Worker *worker, size_t pass_index);

#endif
