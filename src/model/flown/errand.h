// One cell's question for a play: where the car starts, and where it is to be when.
#ifndef MODEL_FLOWN_ERRAND_H
#define MODEL_FLOWN_ERRAND_H

#include "model/shared/start.h"

// What read_errand reads.
#define ERRAND_INPUTS START_INPUTS, XYZ(F_TARGET_X), F_T, F_TOLERANCE, F_BALL_RADIUS, F_IN_GOAL

// Every lane holds the same values, and each tries its own tactic.
typedef struct {
    World world;
    unsigned barred_moves;
    Start start;
    Footing footing; // at the start
    mask adrift;     // there is no floor
    Vec target;
    int ticks;
    int hardest_rank; // of the finish
    bool insists;     // on some play, even where no finish could get near
    float tolerance, ball_radius;
} Errand;

// Whether a play may use a move.
INLINE bool allows(const Errand *errand, Move move) {
    return !(errand->barred_moves >> move & 1);
}

// Reads one cell of a batch that has ERRAND_INPUTS.
void PER_ISA(read_errand)(Errand *errand, const Batch *batch, size_t cell, int hardest_rank);

// The place of a finish in the order from the simplest, which is 1. A dodge is simpler than an
// aerial, although its code is higher.
INLINE int finish_rank(int shot) {
    return shot == SHOT_DODGE ? SHOT_AERIAL : shot == SHOT_AERIAL ? SHOT_DODGE : shot;
}
#define HARDEST_RANK 5

#endif
