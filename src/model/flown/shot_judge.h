// How well the ball's flight after a hit does what the aim asks.
#ifndef MODEL_FLOWN_SHOT_JUDGE_H
#define MODEL_FLOWN_SHOT_JUDGE_H

#include "model/flown/play.h"

#define LEAST_ROOM 0.1f // of a shot's full room for error, without which a success is only luck

// A miss in uu, and the way in which the car should move its aim to mend it.
typedef struct {
    wide miss;
    Vec gap;
} Score;

// Scores the balls of the lanes in `touched`, once the follow-through is over.
void PER_ISA(score_ball)(Score *score, const Play *play, const Errand *errand, mask touched);

#endif
