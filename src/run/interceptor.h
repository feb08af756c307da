// What calls of rlreach_intercept share: a problem over cases and times, laid out for small blocks.
#ifndef RUN_INTERCEPTOR_H
#define RUN_INTERCEPTOR_H

#include "run/workspace.h"

enum { CASE_AXIS, TIME_AXIS };

// A block's extents. Several cases fill the lanes that step the balls. All of a block's times are
// computed, so a slow model takes few at once.
#define CASES_AT_ONCE MAX_LANES
#define TIMES_AT_ONCE 48
#define SLOW_TIMES_AT_ONCE 4

typedef struct {
    const MapInfo *map;
    const Buffer *values;
} InterceptedMap;

struct rlreach_interceptor {
    Config config;          // the caller's, but for `now`
    GivenInput times_given; // the caller's T, as a list if there is one
    Problem problem;        // its T is `times`, and each call brings its cases
    double *times;          // rising
    size_t time_room;
    Field fields[INPUT_COUNT]; // of the cases' inputs, in the caller's order
    size_t input_count;
    bool slow;
    AxisSet axes; // that anything varies along
    size_t block[MAX_AXES];
    Program program; // all that `reachable` does not need is deferred
    const Buffer *reachable;
    InterceptedMap maps[NAMED_MAP_COUNT];
    size_t map_count;
    Workspace workspace; // the calling thread's
};
typedef struct rlreach_interceptor Interceptor;

#endif
