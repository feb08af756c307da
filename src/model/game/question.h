// A question of reach, and what a network is told of it.
#ifndef MODEL_GAME_QUESTION_H
#define MODEL_GAME_QUESTION_H

#include "model/core/cells.h"

// What describe_question reads.
#define QUESTION_INPUTS                                                                            \
    XYZ(F_CAR_X), XYZ(F_CAR_VX), XYZ(F_NOSE_X), XYZ(F_ROOF_X), XYZ(F_CAR_WX), F_BURN_LIMIT,        \
        F_ON_GROUND, F_JUMPS, F_JUMP_TIME, F_JUMP_TIME_LEFT, F_DODGE_TIME, F_DODGE_FORWARD,        \
        F_DODGE_RIGHT, F_POWERSLIDE, F_DELAY, F_GRAVITY, F_BOOST_ACCEL, F_BALL_RADIUS, F_TOLERANCE

typedef struct {
    Demand demand;
    bool on_heading; // a point that is to be reached on the wheels, along `direction`
    Vec target, ball_velocity;
    Vec direction;   // level and of length 1, where the aim has one
    wide half_angle; // of the directions about it that will do
} Question;

// Whether the network for aims is the one to answer.
INLINE bool has_direction(const Question *question) {
    return question->on_heading || question->demand > DEMAND_TOUCH;
}

// Features are of about the size of 1. A "means" is one of which more never hurts, such as boost.
#define PLAIN_FEATURES 86
#define AIMED_FEATURES 106 // the plain ones, and more
#define MEANS_FEATURES 18

typedef struct {
    wide features[AIMED_FEATURES], means[MEANS_FEATURES];
    wide dash_time; // s that a straight run at the target would take
    wide headroom;  // uu by which a car on its wheels could reach further off its surface
    // The gap to the target, the car's velocity and its fall, in the level frame of the features.
    Vec gap, velocity, fall;
    wide fade; // the share of a level output that counts, which is 0 where the frame swings round
    wide least_drive; // s before which no play can end there on its wheels
    wide on_ground;   // 1 or 0, which chooses the network
} Description;

// Describes a question about these cells' cars. A question and its mirror image are described
// alike.
void PER_ISA(describe_question)(Description *description, const Question *question, Cells cells);

#endif
