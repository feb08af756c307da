// One cell's question for a play: where the car starts, and where it is to be when.
#ifndef MODEL_FLOWN_ERRAND_H
#define MODEL_FLOWN_ERRAND_H

#include "model/flown/ball_track.h"
#include "model/shared/start.h"
#include "model/shared/wedge.h"

#define BALL_ROOM 20.0f // uu, which stand for the tolerance when a play is to touch a ball

// What read_errand reads.
#define ERRAND_INPUTS START_INPUTS, TRACK_INPUTS, F_T, F_TOLERANCE

// Every lane holds the same values and tries its own tactic. Only scouting.c varies `target` by
// lane.
typedef struct {
    World world;
    unsigned barred_moves;
    Start start;
    Footing footing; // at the start
    mask adrift;     // there is no floor
    Vec target;
    int ticks;
    int hardest_rank; // of the finish
    bool simplifies;  // a play with a harder finish is known
    bool insists;     // on some play, even where no finish could get near
    float tolerance, ball_radius;
    float heading[2]; // on which a drive is to end, or zero
    Demand demand;
    float goal_end, posts[2][3]; // as in Settings
    BallTrack track;             // unless the demand is a point
} Errand;

// Whether a play may use a move.
INLINE bool allows(const Errand *errand, Move move) {
    return !(errand->barred_moves >> move & 1);
}

// The wedge of an errand whose demand is DEMAND_POSTS.
INLINE Wedge between_posts(const Errand *errand) {
    return wedge_between(errand->posts[0], errand->posts[1], errand->target);
}

// Reads one cell of a batch that has ERRAND_INPUTS.
void PER_ISA(read_errand)(Errand *errand, const Batch *batch, size_t cell, int hardest_rank);

// The place of a finish in the order from the simplest, which is 1. A dodge is simpler than an
// aerial, although its code is higher.
INLINE int finish_rank(int shot) {
    return shot == SHOT_DODGE ? SHOT_AERIAL : shot == SHOT_AERIAL ? SHOT_DODGE : shot;
}
#define HARDEST_RANK 5

#endif
