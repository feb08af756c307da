// A change to a tactic that is worked out from how its kin fared, where variation.h draws one.
#ifndef MODEL_FLOWN_BLEND_H
#define MODEL_FLOWN_BLEND_H

#include "model/flown/variation.h"

#define MOST_KIN 64

// Each of the kin differs from the attempt in some numbers, and so ended somewhere else. This adds
// to the attempt's tactic the least mix of those differences that would end on the target, if their
// effects simply added up.
void PER_ISA(blend_tactic)(Attempt *attempt, const Attempt *const kin[], int count, Dice *dice);

#endif
