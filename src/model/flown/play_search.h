// The search for a play that does what one cell asks.
#ifndef MODEL_FLOWN_PLAY_SEARCH_H
#define MODEL_FLOWN_PLAY_SEARCH_H

#include "model/flown/judge.h"

#define LEADERS 6

// What a search has found: its best attempts, the nearest first, each from another first tactic.
typedef struct {
    Attempt best[LEADERS];
    int family[LEADERS];
    int count;
    int rounds; // that it has taken
} Leaders;

// Whether an attempt does what the errand asks.
INLINE bool succeeds(const Attempt *attempt, const Errand *errand) {
    return attempt->outcome.miss <= errand->tolerance;
}

// Searches until a play succeeds, or none is near enough to go on with. It tries first what a
// search for a nearby target has `scouted`, if that is given. The first tactic of those to succeed
// wins, so a caller may try them beforehand.
void PER_ISA(search_plays)(Leaders *leaders, const Errand *errand, const Leaders *scouted);

// From a play that succeeds to one with room to spare and no harder a finish, that burns less.
Attempt PER_ISA(polish_play)(const Errand *errand, Attempt found);

#endif
