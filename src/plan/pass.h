// A sweep is cut three times. Outputs that vary along the same axes share a pass. A pass is cut
// into tiles, each a job for one thread and a chunk of each output. A tile is computed in blocks
// that fit the cache. No cut depends on the threads, the shards, the processor or the sink, and so
// neither does any value.
#ifndef PLAN_PASS_H
#define PLAN_PASS_H

#include "plan/outputs.h"
#include "plan/program.h"

// Where an output reads a block's results.
typedef struct {
    Output *output;
    const Buffer *value, *key; // only FOLD_VALUE has a key
    // For a summary, how often each cell counts, which is 0 for one that is left out. For a map
    // made from intervals, `value` is where each starts and this is its length.
    const Buffer *weight;
    // A computed cell may stand for many of the sweep's. These factors make up for that, in a
    // summary's weighted sum and in its sum of weights.
    double value_copies, weight_copies;
} Binding;

typedef struct {
    AxisSet axes; // those whose cells it visits
    // If this is set, the pass leaves out the interval axis, and each cell stands for all of it.
    const IntervalRule *interval;
    size_t span;    // that axis's length, or else 1
    bool slow;      // whether it runs a slow stage
    AxisSet whole;  // axes that no tile may cut, because a summary that streams out folds them
    AxisSet looped; // axes that the largest output folds, along which blocks step first
    size_t tile[MAX_AXES], block[MAX_AXES]; // the full extents, by axis
    uint64_t tile_count;
    Binding *bindings;
    size_t binding_count;
    Program program;
    // One pass of a plan counts the verdicts for the run's report. It reads either each cell's
    // `reason`, or how many values of the cell's interval axis pass each check.
    const Buffer *reasons, *passed[REASON_COUNT];
} Pass;

// How many pieces of this extent it takes to cover a length.
static inline size_t pieces_of(size_t length, size_t extent) {
    return (length + extent - 1) / extent;
}

#endif
