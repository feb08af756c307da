// An errand as a player would size it up, before choosing how to go about it.
#ifndef MODEL_FLOWN_SITUATION_H
#define MODEL_FLOWN_SITUATION_H

#include "model/flown/errand.h"

typedef struct {
    float outwards[2]; // its normal, pointing out of the arena
    float distance;    // from the target
} Wall;

typedef struct {
    const Errand *errand;
    float time, gravity, thrust, burn, presses; // gravity is positive downwards, and burn is in s
    float distance, bearing, speed;             // seen from above
    float range;                                // uu that the car could cover
    bool airborne, on_wall, for_ball, aimed;
    float offset[3]; // from the target to where the car's centre should be at T
    float height;    // of that place
    float line[2];   // the level direction in which to meet the ball
    float cut;       // rad between that and the straight way to the ball
} Situation;

// Sizes up an errand.
Situation PER_ISA(size_up)(const Errand *errand);

// The wall that is nearest to a point.
Wall PER_ISA(wall_by)(const Errand *errand, const Vec *point);

#endif
