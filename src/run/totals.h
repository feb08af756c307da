// A summary's state, and its final values.
//
// Within a job a cell's state is two doubles: a value and the sum of weights. The value is the
// weighted sum, or the minimum; `max` is the minimum of the negatives. FOLD_VALUE keeps the chosen
// cell's value, its key, and its place among the cells that fold together. Between jobs and shards
// it is a few whole numbers, called exact totals, which combine without rounding and so in any
// order. All zeros mean no cell yet.
#ifndef RUN_TOTALS_H
#define RUN_TOTALS_H

#include "config/schema.h"

#define MOST_EXACT_INTEGERS 12

// Whether the fold picks one value, where the others add.
static inline bool is_extreme(Fold fold) {
    return fold == FOLD_MIN || fold == FOLD_MAX;
}

// Whether the fold divides by the sum of weights.
static inline bool is_ratio(Fold fold) {
    return fold == FOLD_SHARE || fold == FOLD_MEAN;
}

// Sets a job's totals to those of no cell at all.
void clear_totals(Fold fold, double *totals, size_t count);

// How many integers one cell's exact totals take.
size_t exact_integers_per_cell(Fold fold);
// Adds a job's totals to one cell's exact ones.
void exact_add(Fold fold, uint64_t exact[], double value, double weight);
// The same for FOLD_VALUE.
void exact_choose(uint64_t exact[], double key, double place, double value);
// Adds one array of exact totals to another.
void exact_combine(Fold fold, uint64_t *exact, const uint64_t *more, size_t cells);

// Turns a job's totals into `cells` results of the type. `weights` is read only for a ratio.
void finish_totals(Fold fold, rlreach_type type, const double *values, const double *weights,
                   size_t cells, void *result);
// Turns exact totals into `cells` results of the type.
void finish_exact(Fold fold, rlreach_type type, const uint64_t *exact, size_t cells, void *result);

#endif
