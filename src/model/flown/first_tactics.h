// The tactics that a search starts from. Each joins a way to get near with a way to finish.
#ifndef MODEL_FLOWN_FIRST_TACTICS_H
#define MODEL_FLOWN_FIRST_TACTICS_H

#include "model/flown/errand.h"
#include "model/flown/tactic.h"

#define MOST_FINISHES 24
#define MOST_APPROACHES 24
#define MOST_SETTINGS 7

// One number of a tactic, and its value.
typedef struct {
    int number;
    float value;
} Setting;

// A way to get near, as the numbers that it changes. A number of 0 ends the list.
typedef struct {
    Setting settings[MOST_SETTINGS];
} Approach;

// What suits an errand, with the likeliest of each kind first.
typedef struct {
    Tactic finishes[MOST_FINISHES];
    Approach approaches[MOST_APPROACHES];
    int finish_count, approach_count;
} Repertoire;

// Lists what suits the errand. There may be no finish.
void PER_ISA(find_repertoire)(Repertoire *repertoire, const Errand *errand);

// Sets the pair of a finish and an approach that comes at `index`, the likeliest first. False past
// the last.
bool PER_ISA(first_tactic)(const Repertoire *repertoire, int index, Tactic *tactic);

// Gives a tactic the numbers of an approach.
INLINE void take_approach(Tactic *tactic, const Approach *approach) {
    for (int i = 0; i < MOST_SETTINGS && approach->settings[i].number; i++)
        tactic->numbers[approach->settings[i].number] = approach->settings[i].value;
}

#endif
