// A tactic: the few numbers that set one way to play apart from another. The player steers by
// feedback, so a tactic says only what feedback cannot find, such as when to take off.
#ifndef MODEL_FLOWN_TACTIC_H
#define MODEL_FLOWN_TACTIC_H

#include "model/flown/pilot_parameters.h"

#define USUAL_REVERSE_RANGE 200.0f // uu

// The parts that a play must have for a number to matter to it.
enum {
    NEEDS_DRIVE = 1 << 0,
    NEEDS_FLIGHT = 1 << 1,
    NEEDS_WALL = 1 << 2,
    NEEDS_HEIGHT = 1 << 3, // a flight or a wall
    NEEDS_OPENING = 1 << 4,
    NEEDS_REVERSE = 1 << 5,
    NEEDS_TANK = 1 << 6,
    NEEDS_FLIP = 1 << 7,
    NEEDS_LANDING = 1 << 8,
    NEEDS_DODGE = 1 << 9,
    NEEDS_BALL = 1 << 10,
};

// ROW(name, usual value, least, most, usual size of a change, needs)
// clang-format off
#define TACTIC_TABLE(ROW)                                                                          \
    /* uu by which it aims off: throughout, while on the floor, and upwards while on a wall. */    \
    ROW(AIM_X, 0, -3000, 3000, 60, 0)                                                              \
    ROW(AIM_Y, 0, -3000, 3000, 60, 0)                                                              \
    ROW(AIM_Z, 0, -3000, 3000, 60, NEEDS_HEIGHT)                                                   \
    ROW(FLOOR_AIM_X, 0, -12000, 12000, 150, NEEDS_DRIVE | NEEDS_HEIGHT)                            \
    ROW(FLOOR_AIM_Y, 0, -12000, 12000, 150, NEEDS_DRIVE | NEEDS_HEIGHT)                            \
    ROW(WALL_AIM_Z, 0, -3000, 6000, 200, NEEDS_DRIVE | NEEDS_WALL)                                 \
    /* on a wall, uu lower for each uu that the target stands off */                               \
    ROW(DESCENT, 1, -1, 3, 0.3f, NEEDS_DRIVE | NEEDS_WALL)                                         \
    /* It swings wide, by these shares of the distance that is left. */                            \
    ROW(SWING_X, 0, -2, 2, 0.15f, NEEDS_DRIVE)                                                     \
    ROW(SWING_Y, 0, -2, 2, 0.15f, NEEDS_DRIVE)                                                     \
    /* For the first seconds it holds these controls, whatever the target. */                      \
    ROW(OPENING_TIME, 0, 0, 4, 0.12f, NEEDS_DRIVE)                                                 \
    ROW(OPENING_STEER, 0, -1, 1, 0.6f, NEEDS_DRIVE | NEEDS_OPENING)                                \
    /* over 1.5 it boosts */                                                                       \
    ROW(OPENING_THROTTLE, 1, -1, 2, 1, NEEDS_DRIVE | NEEDS_OPENING)                                \
    /* the share of that time with the handbrake on */                                             \
    ROW(OPENING_SLIDE, 0, 0, 1, 0.7f, NEEDS_DRIVE | NEEDS_OPENING)                                 \
    /* s for which it drives backwards */                                                          \
    ROW(REVERSE_TIME, 0, 0, 60, 0.2f, NEEDS_DRIVE | NEEDS_REVERSE)                                 \
    /* uu within which it backs up to a target behind it */                                        \
    ROW(REVERSE_RANGE, USUAL_REVERSE_RANGE, 0, 3000, 300, NEEDS_DRIVE | NEEDS_REVERSE)             \
    /* rad of turn to go, over which it slides */                                                  \
    ROW(SLIDE_ANGLE, 3.2f, 0.2f, 3.2f, 0.35f, NEEDS_DRIVE)                                         \
    /* uu/s to brake to for a sharp turn */                                                        \
    ROW(TURN_SPEED, 2300, 200, 2300, 400, NEEDS_DRIVE)                                             \
    /* how soon it slows for a target inside its circle */                                         \
    ROW(TURN_CARE, 1, 0, 2, 0.4f, NEEDS_DRIVE)                                                     \
    /* uu/s² that it plans to gain, so it starts slower */                                         \
    ROW(SURGE, 0, -3000, 3000, 250, NEEDS_DRIVE)                                                   \
    /* uu of the way that it leaves to the flight */                                               \
    ROW(SHORT_BY, 0, -3000, 6000, 120, NEEDS_DRIVE)                                                \
    /* rad off course within which it boosts */                                                    \
    ROW(BOOST_CONE, 0.8f, 0.1f, 3.2f, 0.5f, NEEDS_DRIVE | NEEDS_TANK)                              \
    /* for the flight */                                                                           \
    ROW(BOOST_KEPT, 0, 0, 100, 8, NEEDS_DRIVE | NEEDS_TANK)                                        \
    /* It dodges for speed: above this speed, within this angle, and with this long to go. */      \
    ROW(FLIP_SPEED, 2300, -500, 2300, 250, NEEDS_DRIVE | NEEDS_FLIP)                               \
    ROW(FLIP_CONE, 0.25f, 0.03f, 3.2f, 0.2f, NEEDS_DRIVE | NEEDS_FLIP)                             \
    ROW(FLIP_UNTIL, 1.1f, 0, 60, 0.3f, NEEDS_DRIVE | NEEDS_FLIP)                                   \
    /* s from the hop to the dodge */                                                              \
    ROW(FLIP_DELAY, 0.05f, 0, 1.2f, 0.06f, NEEDS_DRIVE | NEEDS_FLIP)                               \
    /* rad from the course */                                                                      \
    ROW(FLIP_ANGLE, 0, -3.2f, 3.2f, 0.35f, NEEDS_DRIVE | NEEDS_FLIP)                               \
    /* s into the dodge at which it cancels the tumble */                                          \
    ROW(FLIP_CANCEL, 1, 0, 1, 0.2f, NEEDS_DRIVE | NEEDS_FLIP)                                      \
    /* Before it lands, it faces the target rather than its own course, and dives. */              \
    ROW(FACING, 0.5f, -0.5f, 2, 0.4f, NEEDS_DRIVE | NEEDS_LANDING)                                 \
    ROW(DIVE, 0, -1.5f, 3, 0.5f, NEEDS_DRIVE | NEEDS_LANDING)                                      \
    /* the cosine to that line over which it boosts */                                             \
    ROW(AIR_CONE, 0.8f, -1, 1.1f, 0.25f, NEEDS_DRIVE | NEEDS_LANDING | NEEDS_TANK)                 \
    /* s before T at which the last flight starts */                                               \
    ROW(LEAD, 0, 0, 60, 0.12f, 0)                                                                  \
    /* 1 if that flight may boost */                                                               \
    ROW(FLIGHT_BOOST, 0, 0, 1, 0, NEEDS_FLIGHT)                                                    \
    /* uu of gap under which it points the nose at the ball instead, and the rad that it adds. */ \
    ROW(POISE, 0, 0, 1000, 80, NEEDS_FLIGHT | NEEDS_BALL)                                          \
    ROW(POISE_PITCH, 0, -1.5f, 1.5f, 0.3f, NEEDS_FLIGHT | NEEDS_BALL)                              \
    /* It dodges in that flight: with this long to go, at a gap of this many kicks, this far */    \
    /* off that gap. */                                                                            \
    ROW(DODGE_LEAD, 0, 0, 60, 0.12f, NEEDS_FLIGHT | NEEDS_DODGE)                                   \
    ROW(DODGE_BAR, 0.9f, 0, 2, 0.3f, NEEDS_FLIGHT | NEEDS_DODGE)                                   \
    ROW(DODGE_ANGLE, 0, -3.2f, 3.2f, 0.2f, NEEDS_FLIGHT | NEEDS_DODGE)
// clang-format on

#define TACTIC_NAME(name, ...) name,
enum {
    TACTIC_TABLE(TACTIC_NAME) FIRST_TRAIT, // the pilot's traits for the last flight come after
    TACTIC_SIZE = FIRST_TRAIT + TRAIT_COUNT
};

typedef struct {
    float numbers[TACTIC_SIZE];
} Tactic;

#endif
