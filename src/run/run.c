// A run's options and findings.
#include <math.h>
#include <stdlib.h>

#include "run/sink.h"

Run *rlreach_run_new(void) {
    return calloc(1, sizeof(Run));
}

void rlreach_run_free(Run *run) {
    free(run);
}

void rlreach_run_set_threads(Run *run, int threads) {
    run->threads = threads;
}

void rlreach_run_set_progress(Run *run, rlreach_progress *progress, void *context) {
    run->progress = progress;
    run->context = context;
}

void rlreach_run_set_force(Run *run, bool force) {
    run->force = force;
}

void rlreach_run_set_shard(Run *run, int shard, int shards) {
    run->shard = shard;
    run->shards = shards;
}

double rlreach_run_share(const Run *run, unsigned reason) {
    int64_t cells = 0, chosen = reason == 0 ? run->verdicts[REASON_COUNT] : 0;
    for (int bit = 0; bit <= REASON_COUNT; bit++) {
        cells += run->verdicts[bit];
        chosen += bit < REASON_COUNT && reason == 1U << bit ? run->verdicts[bit] : 0;
    }
    return cells ? (double)chosen / (double)cells : NAN;
}

bool rlreach_run_skipped(const Run *run) {
    return run->skipped;
}
