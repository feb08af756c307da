// How far a search may change each number of a tactic.
#ifndef MODEL_FLOWN_NUMBER_SPANS_H
#define MODEL_FLOWN_NUMBER_SPANS_H

#include "model/core/wide.h"
#include "model/flown/tactic.h"

typedef struct {
    float least, most, step; // the step is the usual size of a change
} Span;

// A trait that has no row here is never changed.
#define SPAN_OF(name, usual, least, most, step, needs) {least, most, step},
// clang-format off
static const Span number_spans[TACTIC_SIZE] = {
    TACTIC_TABLE(SPAN_OF)
    [FIRST_TRAIT + CONE_AT_EASE] = {-1, 1.1f, 0.15f},
    [FIRST_TRAIT + CONE_AT_LIMIT] = {-1.5f, 1, 0.4f},
    [FIRST_TRAIT + TURN_DARING] = {0.5f, 2, 0.3f},
    [FIRST_TRAIT + ROLL_GAIN] = {-6, 8, 3},
    [FIRST_TRAIT + BANK_GAIN] = {0, 15, 5},
    [FIRST_TRAIT + THROTTLE_TRUST] = {-1, 3, 0.7f},
    [FIRST_TRAIT + HOLD_BAR] = {-NEVER, NEVER, 0.8f},
    [FIRST_TRAIT + AIR_JUMP_BAR] = {-NEVER, NEVER, 0.8f},
    [FIRST_TRAIT + LOFT] = {-1, 1, 0.15f},
    [FIRST_TRAIT + EARLY_LOFT] = {-1.5f, 1.5f, 0.3f},
    [FIRST_TRAIT + CAP_CARE] = {-1, 1, 0.2f},
    [FIRST_TRAIT + HEADROOM] = {-1000, 400, 200},
};
// clang-format on

// Adds to one of a tactic's numbers, as far as its span allows.
INLINE void change_number(float numbers[], int number, float by) {
    Span span = number_spans[number];
    numbers[number] = fminf(fmaxf(numbers[number] + by, span.least), span.most);
}

#endif
