#include "run/tally.h"

// How many values of a buffer were computed, and how many cells of the block each stands for.
typedef struct {
    const float *values;
    size_t count;
    int64_t copies;
} Computed;

static Computed computed(const Pass *pass, const Workspace *workspace, const Buffer *buffer) {
    const size_t *extent = workspace->block.extent;
    if (workspace->selection)
        return (Computed){selected_values(workspace, buffer), workspace->selected, 1};
    return (Computed){buffer_values(workspace, buffer), product_over(extent, buffer->shape),
                      (int64_t)product_over(extent, pass->axes & ~buffer->shape)};
}

static int64_t sum_over_block(const Pass *pass, const Workspace *workspace, const Buffer *buffer) {
    Computed counts = computed(pass, workspace, buffer);
    return pass->program.problem->kernels->sum(counts.values, counts.count) * counts.copies;
}

// This and the next function set passed[bit] to how many cells pass that check and all before it.
static void count_from_intervals(int64_t passed[], const Pass *pass, const Workspace *workspace) {
    for (int bit = 0; bit < REASON_COUNT; bit++)
        passed[bit] = bit > 0 && pass->passed[bit] == pass->passed[bit - 1]
                          ? passed[bit - 1]
                          : sum_over_block(pass, workspace, pass->passed[bit]);
}

static void count_from_reasons(int64_t passed[], const Pass *pass, const Workspace *workspace) {
    Computed reasons = computed(pass, workspace, pass->reasons);
    pass->program.problem->kernels->tally(passed, reasons.values, reasons.count);
    for (int bit = 0; bit < REASON_COUNT; bit++)
        passed[bit] *= reasons.copies;
}

static bool counts_verdicts(const Pass *pass) {
    return pass->reasons || pass->passed[0];
}

void tally_skipped(Tally *tally, const Pass *pass, const Box *block) {
    int64_t cells = (int64_t)(product_over(block->extent, pass->axes) * pass->span);
    tally->feasible.cells += counts_verdicts(pass) ? cells : 0;
    tally->reachable.cells += pass->reachable ? cells : 0;
}

void tally_block(Tally *tally, const Pass *pass, const Workspace *workspace) {
    tally_skipped(tally, pass, &workspace->block);
    int64_t judged = (int64_t)(selected_count(workspace) * pass->span);
    if (pass->reachable) {
        tally->reachable.judged += judged;
        tally->reachable.yes += sum_over_block(pass, workspace, pass->reachable);
    }
    if (!counts_verdicts(pass))
        return;
    int64_t passed[REASON_COUNT] = {0};
    (pass->reasons ? count_from_reasons : count_from_intervals)(passed, pass, workspace);
    for (int bit = 0; bit < REASON_COUNT; bit++)
        tally->faults[bit] += (bit ? passed[bit - 1] : judged) - passed[bit];
    tally->feasible.judged += judged;
    tally->feasible.yes += passed[REASON_COUNT - 1];
}

static void add_answers(Answers *answers, Answers more) {
    answers->cells += more.cells;
    answers->judged += more.judged;
    answers->yes += more.yes;
}

void tally_add(Tally *tally, const Tally *more) {
    add_answers(&tally->feasible, more->feasible);
    add_answers(&tally->reachable, more->reachable);
    for (int bit = 0; bit < REASON_COUNT; bit++)
        tally->faults[bit] += more->faults[bit];
}
