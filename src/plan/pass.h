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
    Buffer *value, *key; // only FOLD_VALUE has a key
    // For a summary, how often each cell counts, which is 0 for one that is left out. For a map
    // made from intervals, `value` is where each starts and this is its length.
    Buffer *weight;
    // A computed cell may stand for many of the sweep's. These factors make up for that, in a
    // summary's weighted sum and in its sum of weights.
    double value_copies, weight_copies;
} Binding;

// Set if each of a pass's summaries is settled by the first yes of one flag, as `any` is, or the
// least of a rising T. The pass then leaves out the cells that can no longer matter.
typedef struct {
    Field flag;        // or NO_FIELD
    int axis;          // the one along which a yes must be the first, or NO_AXIS if any yes will do
    const Buffer *yes; // the flag, of the selected cells
    Program *screen;   // if set, it makes F_IN_RANGE alone, and a block with none has no yes
} FirstYes;

typedef struct {
    AxisSet axes; // those whose cells it visits
    // If this is set, the pass leaves out the interval axis, and each cell stands for all of it.
    const IntervalRule *interval;
    size_t span;    // that axis's length, or else 1
    bool slow;      // whether it runs a slow stage
    AxisSet whole;  // axes that no tile may cut, because a summary that streams out folds them
    AxisSet looped; // axes that the largest output folds, along which blocks step first
    FirstYes first_yes;
    size_t tile[MAX_AXES], block[MAX_AXES]; // the full extents, by axis
    uint64_t tile_count;
    Binding *bindings;
    size_t binding_count;
    Program program;
    // One pass of a plan counts the verdicts for the run's report. It reads either each cell's
    // `reason`, or how many values of the cell's interval axis pass each check.
    Buffer *reasons, *passed[REASON_COUNT];
    Buffer *reachable; // one pass counts this too, if an output reads it
} Pass;

// How many pieces of this extent it takes to cover a length.
static inline size_t pieces_of(size_t length, size_t extent) {
    return (length + extent - 1) / extent;
}

#endif
