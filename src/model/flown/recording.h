// One flight or play written down, a row per tick.
#ifndef MODEL_FLOWN_RECORDING_H
#define MODEL_FLOWN_RECORDING_H

#include <stdbool.h>
#include <stddef.h>

#include "model/flown/durations.h"

// A row holds the controls for a tick and the state before they act. A flight shows only the first
// FLIGHT_WIDTH columns.
#define RECORDING_COLUMNS                                                                          \
    "tick", "throttle", "pitch_input", "yaw_input", "roll_input", "jump", "boost_input", "x", "y", \
        "z", "vx", "vy", "vz", "fx", "fy", "fz", "ux", "uy", "uz", "wx", "wy", "wz", "boost",      \
        "steer", "handbrake"
#define FLIGHT_WIDTH 23
#define RECORDING_WIDTH 25
#define MOST_RECORDED_ROWS (MOST_PLAY_TICKS + 1) // with the state at T

typedef struct Recording {
    size_t row_count;
    size_t clear_rows;   // those before a flight touches the arena
    float miss;          // of a play, in uu, or NaN for a flight
    bool works;          // the play does what was asked, whatever the map says
    bool was_searched;   // for the map, which leaves out what its bounds settle
    bool car_is_outside; // of the arena, so nothing is played
    float table[MOST_RECORDED_ROWS * RECORDING_WIDTH];

    float touch_tick; // at which a play first touches the ball, or infinite
    size_t ball_rows; // 0 without a ball
    float ball[MOST_RECORDED_ROWS + FOLLOWED_TICKS][3];
} Recording;

#endif
