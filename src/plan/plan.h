// A sweep is cut three times. Outputs that vary along the same axes share a pass. A pass is cut
// into tiles, each a job for one thread and a chunk of each output. A tile is computed in blocks
// that fit the cache. No cut depends on the threads, the shards, the processor or the sink, and so
// neither does any value.
#ifndef PLAN_PLAN_H
#define PLAN_PLAN_H

#include "plan/outputs.h"
#include "plan/program.h"

// Where an output reads a block's results.
typedef struct {
    Output *output;
    const Buffer *value;
    // For a summary, how often a cell counts. For a map made from intervals, `value` is where each
    // starts and this is its length.
    const Buffer *weight;
    // What a summary's weighted sum, and its sum of weights, are to be multiplied by.
    double value_copies, weight_copies;
} Binding;

typedef struct {
    AxisSet axes; // those whose cells it visits
    // If this is set, the pass leaves out the interval axis, and each cell stands for all of it.
    const IntervalRule *interval;
    size_t span;    // the cells of the sweep that one cell stands for: that axis's length, or 1
    bool slow;      // it flies
    AxisSet whole;  // axes that a tile must span, for a summary that streams out
    AxisSet looped; // axes that blocks step along first
    size_t tile[MAX_AXES], block[MAX_AXES];
    uint64_t tile_count;
    Binding *bindings;
    size_t binding_count;
    Program program;
    // One pass counts the verdicts: from each cell's reason, or from its interval's counts.
    const Buffer *reasons, *passed[REASON_COUNT];
} Pass;

typedef struct Variable Variable;

struct rlreach_plan {
    Problem problem;
    Outputs outputs;
    Pass *passes[MAX_OUTPUTS];
    size_t pass_count;
    Variable *variables; // ending with one for the result itself
    size_t variable_count;
};
typedef struct rlreach_plan Plan;

// From a plan's problem to its passes. Every map gets at least the `forced` axes.
Status plan_passes(Plan *plan, AxisSet forced, Error *error);

// Whether tiles can be cut that suit all of a pass's outputs.
bool tiles_can_fit(const Pass *pass, const size_t lengths[]);
void cut_pass(Pass *pass, const size_t lengths[]);
Status bind_outputs(Pass *pass, Problem *problem, bool count_verdicts, Error *error);

static inline size_t pieces_of(size_t length, size_t extent) {
    return (length + extent - 1) / extent;
}

static inline bool needs_verdict(const Output *output) {
    return output->field == F_FEASIBLE || output->field == F_REASON || output->where == F_FEASIBLE;
}

#endif
