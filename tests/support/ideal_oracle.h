// The `ideal` model in double precision, written straight from docs/ideal.md. It shares no code
// with the product.
#ifndef SUPPORT_IDEAL_ORACLE_H
#define SUPPORT_IDEAL_ORACLE_H

#include "model/core/fields.h"

typedef struct {
    double at[END_OF_MAPS]; // inputs, then maps, by field. A t_b of NaN is `auto`
    double gap, burn;
    double closest_call; // how near the nearest check came to flipping, in its own unit
    double closest_turn; // the same for the shot's choices of post and side, as a sine
} IdealCase;

// `aim` is none, orange, blue, away_from_orange or away_from_blue.
void solve_in_doubles(IdealCase *one, const char *aim);

#endif
