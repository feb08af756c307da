// The paths of the balls that one thread has met, so that none is stepped twice. A caller asks for
// samples in any order, has them all taken, and then reads them. What is remembered changes only
// how long that takes, and never a value.
#ifndef MODEL_SHARED_BALL_PATHS_H
#define MODEL_SHARED_BALL_PATHS_H

#include "model/core/stage.h"
#include "model/core/wide.h"

// A Ball's members, in their order.
enum { BALL_POSITION = 0, BALL_VELOCITY = 3, BALL_SPIN = 6, BALL_FLOATS = 9 };

// All that a path follows from.
typedef struct {
    float ball[BALL_FLOATS], gravity, radius;
} Launch;

// A ball after some ticks.
typedef struct Sample {
    float ball[BALL_FLOATS];
    bool scored; // it has been in a goal
    uint16_t tick;
    const struct Path *path;
    struct Sample *next; // of the path's samples that are yet to be taken, by rising tick
} Sample;

typedef struct Path Path;
typedef struct BallPaths BallPaths;

// The memory that the paths need, for a stage with this many cells in all.
size_t PER_ISA(ball_paths_bytes)(size_t cells);

// The paths in a stage's memory, which has room for one path and two samples at least.
BallPaths *PER_ISA(ball_paths_in)(StageMemory memory);

// The path that starts so, or NULL if it is new and there is no room.
Path *PER_ISA(path_of)(BallPaths *paths, const Launch *launch);

// Where the ball after that many ticks will be found, once take_samples has run. NULL without room.
const Sample *PER_ISA(ask_for_sample)(BallPaths *paths, Path *path, unsigned tick);

// Forgets every sample, and every path too if a path lacked room. No sample may be yet to take.
void PER_ISA(make_room)(BallPaths *paths, bool for_path);

// Steps each path as far as was asked, a vector of paths at a time.
void PER_ISA(take_samples)(BallPaths *paths, ArenaKind arena);

#endif
