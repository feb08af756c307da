// How near a play came to what its errand asks.
#ifndef MODEL_FLOWN_JUDGE_H
#define MODEL_FLOWN_JUDGE_H

#include "model/flown/play.h"

// Sets each attempt's outcome, once the plays have reached T. A play that has hit the ball is
// carried on, so the plays are of no use afterwards.
void PER_ISA(judge_plays)(Play *play, const Errand *errand, Attempt attempts[LANES]);

// Plays each attempt's tactic from the start to T and judges it, after taking out of the tactic
// what the errand does not allow.
void PER_ISA(try_tactics)(Attempt attempts[LANES], const Errand *errand);

#endif
