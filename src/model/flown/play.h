// A play per lane: a car, its tactic and what it has done so far, from the start to T.
#ifndef MODEL_FLOWN_PLAY_H
#define MODEL_FLOWN_PLAY_H

#include "model/flown/errand.h"
#include "model/flown/pilot.h"
#include "model/flown/tactic.h"

typedef struct {
    Car car;
    Footing footing;
    Pilot pilot; // of the last flight
    wide tactic[FIRST_TRAIT];
    int tick;
    wide air_ticks;    // since the car was last on the ground
    wide rank;         // of the finish that it would be if the play ended now
    wide take_off;     // the tick at which it last left the ground
    wide doubt;        // uu by which a replay may end off
    mask grip_unknown; // it began in the air, and has not yet landed
    mask took_off;     // for the last flight
    mask off_wall;     // it has been clear of the walls, so a wall that it meets now is a new one
    mask foul;         // it has done something that is barred, or that the physics cannot vouch for

    Ball ball;
    Vec ball_error;              // by which it lies off its track, unknown to the player
    wide first_touch, last_kick; // ticks
    Vec hit_velocity;            // of the ball, when the car last touched it
    mask hit;                    // the first touch came in time, so the ball has left its track
    mask hit_on_wheels;
    mask trod; // a wheel met the ball before the box did
} Play;

// How a play ended.
typedef struct {
    float miss;   // uu, with its doubt; infinite after a foul
    float gap[3]; // from the car to where it should have been
    float boost_used, take_off;
    int rank;
} Outcome;

// A tactic, and how its play ended.
typedef struct {
    Tactic tactic;
    Outcome outcome;
} Attempt;

#endif
