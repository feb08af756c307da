// Writes a flight or a play down, tick by tick.
#ifndef MODEL_FLOWN_RECORD_H
#define MODEL_FLOWN_RECORD_H

#include "model/flown/judge.h"
#include "model/flown/recording.h"

// Flies the only cell of a batch that has FLIGHT_INPUTS and F_T_B, up to T. After a touch it
// carries on as if there were no arena.
void PER_ISA(record_flight)(const Batch *batch, const PilotParameters *style, Recording *recording);

// Plays a tactic up to T, and returns the ball's velocity just after the touch, or NaN without one.
// The recording may be NULL.
Vec PER_ISA(record_play)(const Errand *errand, const Tactic *tactic, Recording *recording);

#endif
