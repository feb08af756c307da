// Random changes to a tactic, of the numbers that matter to it.
#ifndef MODEL_FLOWN_VARIATION_H
#define MODEL_FLOWN_VARIATION_H

#include "model/flown/first_tactics.h"
#include "model/flown/play.h"

#define USUAL_MISS 200.0f // uu, at which a number changes by its usual step

// A stream of random numbers. Every search starts it alike, so that no cell depends on another.
typedef struct {
    uint64_t state;
} Dice;

// The next number, from 0 up to 1.
INLINE float roll_dice(Dice *dice) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return (float)(dice->state >> 40) * 0x1p-24f;
}

// Changes an attempt's tactic, by more the further its play ended from the target.
void PER_ISA(vary_tactic)(Attempt *attempt, const Errand *errand, const Repertoire *repertoire,
                          Dice *dice);

#endif
