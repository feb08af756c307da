// Every quantity that flows through a model. Each is a float per cell, flags and codes too.
// The parts of a vector are neighbours, so its first part names all three.
#ifndef MODEL_CORE_FIELDS_H
#define MODEL_CORE_FIELDS_H

typedef enum {
    NO_FIELD,

    // Inputs, in the order of a file's dimensions. Angles are radians, and T counts from `now`.
    // clang-format off
    F_CAR_X, F_CAR_Y, F_CAR_Z,
    F_CAR_VX, F_CAR_VY, F_CAR_VZ, F_SPEED,
    F_PITCH, F_YAW, F_ROLL,
    F_CAR_WX, F_CAR_WY, F_CAR_WZ,
    F_BOOST, F_ON_GROUND, F_JUMPS,
    F_TARGET_X, F_TARGET_Y, F_TARGET_Z, F_T, F_T_B,
    F_GRAVITY, F_BOOST_ACCEL, F_BOOST_DRAIN, F_MARGIN, F_BALL_RADIUS, F_TOLERANCE,

    // Maps.
    F_FEASIBLE, F_DRIVABLE, F_REASON, F_SHOT,
    F_BOOST_COST, F_ACCEL, F_TURN_ANGLE, F_TURN_TIME, F_T_B_MIN, F_T_B_MAX,
    F_FACE_X, F_FACE_Y, F_FACE_Z, F_ARRIVAL_SPEED, F_MISS,
    F_REQUIRED_SPEED, F_DRIVE_TIME,
    F_APPROACH_X, F_APPROACH_Y, F_APPROACH_Z,
    F_CONTACT_X, F_CONTACT_Y, F_CONTACT_Z,
    F_STEER_X, F_STEER_Y, F_STEER_Z,

    // What the stages of state.c and shot.c hand to every model.
    F_NOSE_X, F_NOSE_Y, F_NOSE_Z,
    F_ROOF_X, F_ROOF_Y, F_ROOF_Z,
    F_RIGHT_X, F_RIGHT_Y, F_RIGHT_Z,
    F_COAST_X, F_COAST_Y, F_COAST_Z, // where free fall puts the car at T
    F_BURN_LIMIT,                    // the seconds of boost in the tank, infinite if it never drains
    F_IN_GOAL,                       // 1 if the ball is already in a goal

    // A whole t_b axis at once (see ladder.h): how many of its values pass each check and all
    // those before it, and the index of the first one that is feasible.
    F_PASS_TIME, F_PASS_ACCEL, F_PASS_BOOST, F_PASS_TURN, F_PASS_ALL, F_FIRST_PASS,
    // clang-format on

    F_PRIVATE, // each file numbers its own fields from here
    FIELD_COUNT = F_PRIVATE + 48,
    FIRST_INPUT = F_CAR_X,
    FIRST_MAP = F_FEASIBLE,
    END_OF_MAPS = F_NOSE_X,
} Field;

// The bits of `reason`.
enum {
    REASON_TIME = 1,
    REASON_ACCEL = 2,
    REASON_BOOST = 4,
    REASON_TURN = 8,
    REASON_SPEED = 16,
    REASON_ARENA = 32,
    REASON_MISS = 64,
    REASON_NO_DATA = 128,
    REASON_COUNT = 8,
};

// The values of `shot`.
enum { SHOT_NONE, SHOT_GROUND, SHOT_JUMP, SHOT_DOUBLE_JUMP, SHOT_AERIAL };

#endif
