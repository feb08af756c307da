// Where the ball is at each tick of a play, until a car touches it.
#ifndef MODEL_FLOWN_BALL_TRACK_H
#define MODEL_FLOWN_BALL_TRACK_H

#include "model/core/cells.h"
#include "model/flown/durations.h"
#include "model/world/ball.h"

// What track_ball reads, besides F_GRAVITY.
#define TRACK_INPUTS                                                                               \
    XYZ(F_BALL_X), XYZ(F_BALL_VX), XYZ(F_BALL_WX), XYZ(F_TARGET_X), XYZ(F_TARGET_VX), F_BALL_RADIUS

// Places are given from where the ball is at T, so that one track serves neighbouring targets.
typedef struct {
    int first_tick; // before which the ball's place is unknown
    float velocity[TOUCH_WINDOW + 1][3], spin[TOUCH_WINDOW + 1][3]; // by the ticks left until T
    float offset[MOST_PLAY_TICKS + 1][3];
} BallTrack;

// Follows a given ball for this many ticks. Without one, the target is a ball that hangs where it
// is, or that came by the arc which its velocity implies. Every lane of `cells` holds the same
// cell.
void PER_ISA(track_ball)(BallTrack *track, Cells cells, const Arena *arena, int ticks);

#endif
