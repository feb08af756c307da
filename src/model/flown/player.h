// The player, who plays a tactic out tick by tick.
#ifndef MODEL_FLOWN_PLAYER_H
#define MODEL_FLOWN_PLAYER_H

#include "model/flown/play.h"

// Starts a play in each lane, with that attempt's tactic.
void PER_ISA(start_plays)(Play *play, const Errand *errand, const Attempt attempts[LANES]);

// Moves every lane on by a tick, and returns the controls that it used.
Controls PER_ISA(play_tick)(Play *play, const Errand *errand);

// Sets each attempt's outcome, once the plays have reached T.
void PER_ISA(judge_plays)(const Play *play, const Errand *errand, Attempt attempts[LANES]);

// All three, from the start to T, after taking out of each tactic what the errand does not allow.
void PER_ISA(try_tactics)(Attempt attempts[LANES], const Errand *errand);

#endif
