// Counts a sweep's verdicts, for its closing report.
#ifndef RUN_TALLY_H
#define RUN_TALLY_H

#include "plan/pass.h"
#include "run/workspace.h"

// Of all the cells, those that were judged, and those of them that are a yes. A pass that stops at
// a first yes judges only some.
typedef struct {
    int64_t cells, judged, yes;
} Answers;

typedef struct {
    Answers feasible, reachable;
    int64_t faults[REASON_COUNT]; // the judged cells that fail each check first
} Tally;

// Counts the block that the workspace holds, if this pass is one that counts.
void tally_block(Tally *tally, const Pass *pass, const Workspace *workspace);

// Counts a block of which no cell was judged.
void tally_skipped(Tally *tally, const Pass *pass, const Box *block);

// Adds one tally to another.
void tally_add(Tally *tally, const Tally *more);

#endif
