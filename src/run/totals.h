// A summary's state, and its final values.
//
// Within a job a cell's state is two doubles: a value (the weighted sum, or the least; `max` folds
// the negatives) and the sum of weights. Between jobs and shards it is a few whole numbers, called
// exact totals, which combine without rounding and so in any order. All zeros mean no cell yet.
#ifndef RUN_TOTALS_H
#define RUN_TOTALS_H

#include "config/schema.h"

#define MOST_EXACT_INTEGERS 12

static inline bool is_extreme(Fold fold) {
    return fold == FOLD_MIN || fold == FOLD_MAX;
}

static inline bool is_ratio(Fold fold) {
    return fold == FOLD_SHARE || fold == FOLD_MEAN;
}

void clear_totals(Fold fold, double *totals, size_t count);

size_t exact_integers_per_cell(Fold fold);
void exact_add(Fold fold, uint64_t exact[], double value, double weight);
void exact_combine(Fold fold, uint64_t *exact, const uint64_t *more, size_t cells);

// Both write `cells` elements of the type. `weights` is read only for a ratio.
void finish_totals(Fold fold, rlreach_type type, const double *values, const double *weights,
                   size_t cells, void *result);
void finish_exact(Fold fold, rlreach_type type, const uint64_t *exact, size_t cells, void *result);

#endif
