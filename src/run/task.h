// What the threads of one call share: its progress, its first failure, and whether to stop.
#ifndef RUN_TASK_H
#define RUN_TASK_H

#include <pthread.h>
#include <stdatomic.h>

#include "run/sink.h"

typedef struct {
    Run *run;
    Error *error;
    double work_total, next_report;
    _Atomic uint64_t work_done;
    atomic_bool stopping;
    pthread_mutex_t lock; // over the status, and whatever else the threads add to
    Status status;
} Task;

// One thread's account with its task.
typedef struct {
    Task *task;
    bool reports; // only the calling thread tells of progress
    uint64_t unreported_work;
} Pace;

// What a cell costs, in cells of a closed form.
static inline uint64_t work_per_cell(bool slow) {
    return slow ? 1000 : 1;
}

// Runs `work` on as many threads as suit a task with its run, error and work_total, that has so
// many jobs. Each thread gets a pace of its own. Returns the first failure.
Status task_run(Task *task, uint64_t jobs, Status (*work)(void *context, Pace *, Error *),
                void *context);

// Reports progress when that is due, and tells whether to stop. It suits Batch.should_stop.
bool pace_should_stop(void *pace);

// Counts work as done, and tells whether to stop. It is quick enough for a hot loop.
bool pace_add_work(Pace *pace, uint64_t work);

#endif
