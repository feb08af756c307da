// The networks that `game` answers questions of reach with. They are fitted to `flown`.
#ifndef MODEL_GAME_NETWORK_H
#define MODEL_GAME_NETWORK_H

#include "model/game/question.h"

#define FINISHES 5 // from the simplest: on the wheels, jump, double jump, dodge and aerial

// When a finish gets there. More means never take anything away from this.
typedef struct {
    wide first, last; // a span of T on the car's first pass; `first` is infinite if there is none
    wide later;       // from which on any T will do, if the car `comes_round`
    mask comes_round;
    wide radius[3],
        until; // a polynomial in T: how far the car can stray from its drift, until then
} Spans;

// The gap that is left at T if the car drifts, as a polynomial in T. Its frame does not matter.
typedef struct {
    Vec gap[3];
} Drift;

// What a finish takes. The seconds of boost are a polynomial in the play's haste: the share of T
// that a dash would take, with this many seconds added to both.
#define HASTE_SECONDS 0.2f
#define MOST_HASTE 1.3f
typedef struct {
    wide lead; // s from the take-off to T
    wide burn[3];
} Costs;

// How much of an answer is needed: the spans on the wheels, all spans, or the costs as well.
typedef enum { WANT_DRIVE, WANT_SPANS, WANT_COSTS } Wanted;

// What a network makes of a question. What was not wanted is left unwritten.
typedef struct {
    Spans spans[FINISHES];
    Drift drift;
    Costs costs[FINISHES];
} Answer;

// For a question with an aim, the time before which it is not worth putting to run_network. A far
// smaller network gives it, and more means never make it later.
wide PER_ISA(sieve_times)(const Description *description);

// Answers a question.
void PER_ISA(run_network)(Answer *answer, const Question *question, const Description *description,
                          Wanted wanted);

#endif
