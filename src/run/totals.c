#include "run/totals.h"

#include <math.h>
#include <string.h>

#include "plan/outputs.h"

// A mean's sum is a fixed-point number, in signed digits with room for 2^35 additions each. They
// reach from 2^-64 to past the largest float times the most cells.
#define DIGIT_BITS 28
#define LOWEST_BIT (-64)
#define SIGN_BIT ((uint64_t)1 << 63)

// The places in a cell's exact totals, which parts store.
// A mean counts its sums of +inf in AT_VALUE, and those of -inf apart. NaN counts as both.
enum { AT_VALUE, AT_WEIGHT, AT_MINUS_INFINITY, FIRST_DIGIT };
// Those of FOLD_VALUE. The greatest key wins, and among equal ones the least place.
enum { CHOSEN_KEY, CHOSEN_PLACE, CHOSEN_VALUE, CHOICE_INTEGERS };

void clear_totals(Fold fold, double *totals, size_t count) {
    bool adds = !is_extreme(fold) && fold != FOLD_VALUE;
    memset(totals, adds ? 0 : 0xFF, count * sizeof *totals); // all ones are a NaN
}

size_t exact_integers_per_cell(Fold fold) {
    if (fold == FOLD_VALUE)
        return CHOICE_INTEGERS;
    return fold == FOLD_MEAN ? MOST_EXACT_INTEGERS : fold == FOLD_SHARE ? 2 : 1;
}

// An integer that grows as the value falls, so that the greatest key is the minimum. NaN, which
// means no value yet, has the key 0, below that of any number.
static uint64_t key_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? 0 : bits & SIGN_BIT ? bits : ~bits & ~SIGN_BIT;
}

static double value_of(uint64_t key) {
    uint64_t bits = key & SIGN_BIT ? key : ~key & ~SIGN_BIT;
    double value;
    memcpy(&value, &bits, sizeof value);
    return key ? value : NAN;
}

static double digit_place(int index) {
    return ldexp(1, LOWEST_BIT + (index - FIRST_DIGIT) * DIGIT_BITS);
}

void exact_add(Fold fold, uint64_t exact[], double value, double weight) {
    uint64_t more[MOST_EXACT_INTEGERS] = {[AT_WEIGHT] = (uint64_t)weight};
    if (is_extreme(fold)) {
        more[AT_VALUE] = key_of(value);
    } else if (fold != FOLD_MEAN) {
        more[AT_VALUE] = (uint64_t)value;
    } else if (!isfinite(value)) {
        more[AT_VALUE] = !(value < 0);
        more[AT_MINUS_INFINITY] = !(value > 0);
    } else {
        for (int index = MOST_EXACT_INTEGERS - 1; index >= FIRST_DIGIT && value != 0; index--) {
            double place = digit_place(index);
            int64_t digit = (int64_t)(value / place);
            more[index] = (uint64_t)digit;
            value -= (double)digit * place;
        }
    }
    exact_combine(fold, exact, more, 1);
}

void exact_choose(uint64_t exact[], double key, double place, double value) {
    if (!isnan(key))
        exact_combine(FOLD_VALUE, exact, (uint64_t[]){key_of(key), (uint64_t)place, key_of(value)},
                      1);
}

static void combine_choices(uint64_t *exact, const uint64_t *more, size_t cells) {
    for (size_t i = 0; i < cells; i++, exact += CHOICE_INTEGERS, more += CHOICE_INTEGERS)
        if (more[CHOSEN_KEY] > exact[CHOSEN_KEY] ||
            (more[CHOSEN_KEY] == exact[CHOSEN_KEY] && more[CHOSEN_PLACE] < exact[CHOSEN_PLACE]))
            memcpy(exact, more, CHOICE_INTEGERS * sizeof *exact);
}

void exact_combine(Fold fold, uint64_t *exact, const uint64_t *more, size_t cells) {
    if (fold == FOLD_VALUE) {
        combine_choices(exact, more, cells);
        return;
    }
    for (size_t i = 0; i < cells * exact_integers_per_cell(fold); i++)
        exact[i] = !is_extreme(fold) ? exact[i] + more[i] : more[i] > exact[i] ? more[i] : exact[i];
}

static double value_in(Fold fold, const uint64_t exact[]) {
    if (is_extreme(fold) || fold == FOLD_VALUE)
        return value_of(exact[fold == FOLD_VALUE ? CHOSEN_VALUE : AT_VALUE]);
    if (fold != FOLD_MEAN)
        return (double)exact[AT_VALUE];
    double sum = (exact[AT_VALUE] ? INFINITY : 0) - (exact[AT_MINUS_INFINITY] ? INFINITY : 0);
    for (int index = MOST_EXACT_INTEGERS - 1; index >= FIRST_DIGIT; index--)
        sum += (double)(int64_t)exact[index] * digit_place(index);
    return sum;
}

// One NaN for all, since 0 / 0 has another sign on other processors.
static double finished(Fold fold, double value, double weight) {
    double result = is_ratio(fold) ? value / weight : fold == FOLD_MAX ? 0 - value : value;
    return isnan(result) ? NAN : result;
}

void finish_totals(Fold fold, rlreach_type type, const double *values, const double *weights,
                   size_t cells, void *result) {
    if (type == RLREACH_FLAG)
        for (size_t i = 0; i < cells; i++)
            ((uint8_t *)result)[i] = values[i] > 0;
    else if (type == RLREACH_COUNT)
        for (size_t i = 0; i < cells; i++)
            ((int64_t *)result)[i] = (int64_t)values[i];
    else if (type == RLREACH_DOUBLE)
        for (size_t i = 0; i < cells; i++)
            ((double *)result)[i] = finished(fold, values[i], 1);
    else
        for (size_t i = 0; i < cells; i++)
            ((float *)result)[i] =
                (float)finished(fold, values[i], is_ratio(fold) ? weights[i] : 1);
}

void finish_exact(Fold fold, rlreach_type type, const uint64_t *exact, size_t cells, void *result) {
    for (size_t i = 0; i < cells; i++, exact += exact_integers_per_cell(fold)) {
        double value = value_in(fold, exact),
               weight = is_ratio(fold) ? (double)exact[AT_WEIGHT] : 1;
        finish_totals(fold, type, &value, &weight, 1, (char *)result + i * type_size(type));
    }
}
