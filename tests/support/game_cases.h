// The `game` model's maps, from lines of config or from a file of recorded cases.
#ifndef SUPPORT_GAME_CASES_H
#define SUPPORT_GAME_CASES_H

#include "support/sweeps.h"

// Every map, over the config that the format gives. "; " stands for a new line.
__attribute__((format(printf, 1, 2))) Swept sweep_game(const char *format, ...);

// One map of a config without axes.
__attribute__((format(printf, 2, 3))) double game_map(const char *map, const char *format, ...);

double named_at(const Swept *swept, const char *name, size_t cell);

// The rows of a file in tests/data, as the axis of sweep_game.
Swept sweep_recorded(const char *file, const char *aim);

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        double checked = (value);                                                                  \
        if (!(checked >= (low) && checked <= (high)))                                              \
            fail_msg("%s is %g, not from %g to %g", #value, checked, (double)(low),                \
                     (double)(high));                                                              \
    } while (0)

#endif
