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

static double share_of(int64_t count, Answers among) {
    return among.cells && among.judged == among.cells ? (double)count / (double)among.cells : NAN;
}

double rlreach_run_share(const Run *run, unsigned reason) {
    int64_t chosen = reason == 0 ? run->tally.feasible.yes : 0;
    for (int bit = 0; bit < REASON_COUNT; bit++)
        chosen += reason == 1U << bit ? run->tally.faults[bit] : 0;
    return share_of(chosen, run->tally.feasible);
}

double rlreach_run_reachable_share(const Run *run) {
    return share_of(run->tally.reachable.yes, run->tally.reachable);
}

bool rlreach_run_skipped(const Run *run) {
    return run->skipped;
}
