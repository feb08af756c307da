// The player, who plays a tactic out tick by tick.
#ifndef MODEL_FLOWN_PLAYER_H
#define MODEL_FLOWN_PLAYER_H

#include "model/flown/play.h"

// Starts a play in each lane, with that attempt's tactic.
void PER_ISA(start_plays)(Play *play, const Errand *errand, const Attempt attempts[LANES]);

// Moves every lane on by a tick, and returns the controls that it used. Past T there are none.
Controls PER_ISA(play_tick)(Play *play, const Errand *errand);

#endif
