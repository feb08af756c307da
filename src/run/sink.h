// Where a sweep's results go. This is all that the engine knows of files.
#ifndef RUN_SINK_H
#define RUN_SINK_H

#include "plan/plan.h"
#include "run/tally.h"

typedef struct {
    // An array for each output, or else NULL, and the functions below take the results.
    void *const *arrays;

    void *context;
    size_t scratch_bytes; // that each thread lends to write_chunk

    // Takes a full chunk, padded where it passes the edge, whose first cell is at `start` (by
    // axis). Called from many threads at once.
    Status (*write_chunk)(void *context, const Output *output, const size_t start[],
                          const void *chunk, void *scratch, Error *error);
    // Takes a held summary's unfinished exact totals, when the run is one shard of several.
    Status (*write_exact)(void *context, const Output *output, const uint64_t *exact, Error *error);
} Sink;

struct rlreach_run {
    int threads;
    rlreach_progress *progress;
    void *context;
    bool force, skipped;
    int shard, shards;     // from 1, or both 0
    const char *job_array; // for a part to record, or NULL
    Tally tally;
};
typedef struct rlreach_run Run;

// Tells the run's progress callback, if any, and stops if that says so.
static inline Status report_progress(const Run *run, double share_done, Error *error) {
    return !run->progress || run->progress(share_done, run->context) ? RLREACH_OK : STOPPED(error);
}

// Exported for the HDF5 library, and no part of the public interface.
RLREACH_API Status rlreach_sweep_into(const Plan *plan, const Sink *sink, Run *run, Error *error);

// Tiles are dealt out in rounds of one for each shard. Each round starts at another shard, so that
// none keeps meeting the same costly stretch of an axis. Stored parts rely on this rule.
static inline uint64_t tile_of_shard(uint64_t round, int shard, int shards) {
    uint64_t shift = (round * UINT64_C(0x9E3779B97F4A7C15)) >> 32;
    uint64_t count = shards ? (uint64_t)shards : 1, index = shards ? (uint64_t)shard - 1 : 0;
    return round * count + (index + (shift * count >> 32)) % count;
}

#endif
