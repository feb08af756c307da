// The tables of the two maps that hold codes. Files store these numbers, so none may ever change.
#ifndef MODEL_CORE_CODES_H
#define MODEL_CORE_CODES_H

// The bits of `reason`: ROW(constant, bit, name, meaning). A new reason takes the next free bit.
#define REASON_TABLE(ROW)                                                                          \
    ROW(REASON_TIME, 0, "time", "no time is left for the burn")                                    \
    ROW(REASON_ACCEL, 1, "accel", "it needs more thrust than the boost gives")                     \
    ROW(REASON_BOOST, 2, "boost", "it needs more boost than the tank holds")                       \
    ROW(REASON_TURN, 3, "turn", "the turn is not done when the burn starts")                       \
    ROW(REASON_SPEED, 4, "speed", "it needs more than the car's top speed")                        \
    ROW(REASON_ARENA, 5, "arena",                                                                  \
        "the ball is in a goal, or the target or the path is outside the arena")                   \
    ROW(REASON_MISS, 6, "miss", "the flight ends outside the tolerance")                           \
    ROW(REASON_NO_DATA, 7, "no_data", "a table's row lacks a value")

// The values of `shot`: ROW(constant, value, name). A new shot takes the next free value.
#define SHOT_TABLE(ROW)                                                                            \
    ROW(SHOT_NONE, 0, "none")                                                                      \
    ROW(SHOT_GROUND, 1, "ground")                                                                  \
    ROW(SHOT_JUMP, 2, "jump")                                                                      \
    ROW(SHOT_DOUBLE_JUMP, 3, "double_jump")                                                        \
    ROW(SHOT_AERIAL, 4, "aerial")                                                                  \
    ROW(SHOT_DODGE, 5, "dodge")

#define CODE_AS_BIT(constant, bit, ...) constant = 1 << (bit), BIT_OF_##constant = (bit),
#define CODE_AS_VALUE(constant, value, ...) constant = (value),
#define CODE_AS_ROW(constant, ...) ROW_OF_##constant,
#define CODE_IN_MASK(constant, number, ...) | 1 << (number)

enum { REASON_TABLE(CODE_AS_BIT) };
enum { REASON_TABLE(CODE_AS_ROW) REASON_COUNT };
enum { SHOT_TABLE(CODE_AS_VALUE) };
enum { SHOT_TABLE(CODE_AS_ROW) SHOT_COUNT };

_Static_assert((0 REASON_TABLE(CODE_IN_MASK)) == (1 << REASON_COUNT) - 1,
               "two reasons share a bit, or a bit is skipped");
_Static_assert((0 SHOT_TABLE(CODE_IN_MASK)) == (1 << SHOT_COUNT) - 1,
               "two shots share a value, or a value is skipped");
_Static_assert(REASON_COUNT <= 16, "`reason` is stored in 16 bits at most");

#endif
