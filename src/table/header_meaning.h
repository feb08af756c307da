// Guesses what a column holds from the words of its header, such as `Ball.Location.X` or `velY`.
#ifndef TABLE_HEADER_MEANING_H
#define TABLE_HEADER_MEANING_H

#include <stdbool.h>

typedef enum { NO_SUBJECT, OF_CAR, OF_TARGET, OF_BALL } Subject;

typedef enum {
    NO_QUANTITY,
    POSITION,
    VELOCITY,
    SPEED,
    SPIN,
    ROTATION,
    QUATERNION,
    TANK,
    TIME,
} Quantity;

typedef enum { NO_PART, PART_X, PART_Y, PART_Z, PART_W, PART_PITCH, PART_YAW, PART_ROLL } Part;

typedef struct {
    Subject subject; // none for a time, and for a vector that could be anything's
    Quantity quantity;
    Part part;
    bool in_degrees;
} Meaning;

// The meaning is all zeros for a header that looks like no state, such as `boost_used` or `end_x`.
// An input's own name is read by the same rules, so the two can be compared.
Meaning meaning_of(const char *header);

#endif
