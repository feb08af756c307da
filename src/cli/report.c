#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>

#include "hdf5/file_system.h"
#include "plan/outputs.h"
#include "run/sink.h"

typedef struct {
    char text[32];
} Amount;

static Amount in_thousands(double value, const char *const steps[]) {
    for (; value >= 999.5 && steps[1]; steps++)
        value /= 1000;
    Amount amount = {""};
    APPEND(amount.text, "%.3g%s", value, *steps);
    return amount;
}

static Amount bytes(double count) {
    return in_thousands(count,
                        (const char *const[]){" B", " kB", " MB", " GB", " TB", " PB", NULL});
}

static Amount in_words(double count) {
    return in_thousands(
        count, (const char *const[]){"", " thousand", " million", " billion", " trillion", NULL});
}

static void print_axis(const rlreach_plan *plan, size_t axis) {
    const char *name = rlreach_variable_name(plan, axis);
    const InputInfo *input = input_named(name);
    const double *values = rlreach_variable_values(plan, axis);
    uint64_t length = rlreach_variable_size(plan, axis);
    printf("  %-16s %8" PRIu64, name, length);
    if (input)
        printf(" values from %.10g to %.10g\n", values[0], values[length - 1]);
    else
        printf(" rows\n");
}

static double print_output(const rlreach_plan *plan, size_t variable) {
    double size = (double)rlreach_variable_size(plan, variable) *
                  (double)type_size(rlreach_variable_type(plan, variable));
    printf("  %-16s %8s  (", rlreach_variable_name(plan, variable), bytes(size).text);
    AxisSet axes = rlreach_variable_axes(plan, variable);
    EACH_AXIS (axis, axes)
        printf("%s%s", axis == first_axis(axes, 0) ? "" : ", ",
               rlreach_variable_name(plan, (size_t)axis));
    printf(")\n");
    return size;
}

void print_plan(const rlreach_plan *plan) {
    printf("Axes\n");
    for (size_t i = 0; i < MAX_AXES && rlreach_variable_axes(plan, i) == 1U << i &&
                       rlreach_variable_values(plan, i);
         i++)
        print_axis(plan, i);
    printf("Outputs\n");
    double size = 0;
    for (size_t i = 0; i < rlreach_variable_count(plan); i++)
        if (!rlreach_variable_values(plan, i))
            size += print_output(plan, i);
    uint64_t cells = rlreach_plan_cells(plan);
    printf("%" PRIu64 " cells (%s), and %s before compression\n", cells,
           in_words((double)cells).text, bytes(size).text);
}

static double percent(int64_t part, int64_t whole) {
    return 100 * (double)part / (double)whole;
}

static void print_answers(Answers answers, const char *flag) {
    if (answers.judged < answers.cells)
        printf(
            "Skipping what could not be a first yes left %.4g%% of the cells to judge. Of those:\n",
            percent(answers.judged, answers.cells));
    if (answers.judged)
        printf("  %9.4g%% %s\n", percent(answers.yes, answers.judged), flag);
}

// What holds of all cells comes first, so that no heading seems to cover it.
static void print_verdicts(const Tally *tally) {
    bool reachable_is_whole = tally->reachable.judged == tally->reachable.cells;
    if (reachable_is_whole)
        print_answers(tally->reachable, "reachable");
    print_answers(tally->feasible, "feasible");
    for (int bit = 0; bit < REASON_COUNT; bit++)
        if (tally->faults[bit])
            printf("  %9.4g%% %s: %s\n", percent(tally->faults[bit], tally->feasible.judged),
                   reason_names[bit], reason_meanings[bit]);
    if (!reachable_is_whole)
        print_answers(tally->reachable, "reachable");
}

static double size_of_file(const char *path) {
    uint64_t size = 0;
    int descriptor;
    if (open_file(path, TO_READ, &descriptor) == 0) {
        (void)find_file_size(descriptor, &size);
        (void)close_file(descriptor);
    }
    return (double)size;
}

void print_outcome(const rlreach_plan *plan, const rlreach_run *run, int shards, const char *path,
                   double seconds) {
    if (rlreach_run_skipped(run)) {
        printf("%s is already done\n", path);
        return;
    }
    uint64_t cells = rlreach_plan_cells(plan);
    if (shards)
        printf("Swept one of %d parts of %" PRIu64 " cells in %.3g s\n", shards, cells, seconds);
    else
        printf("Swept %" PRIu64 " cells in %.3g s, %s cells/s\n", cells, seconds,
               in_words((double)cells / seconds).text);
    print_verdicts(&run->tally);
    printf("Wrote %s (%s)\n", path, bytes(size_of_file(path)).text);
}
