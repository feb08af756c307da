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

// The paths in a stage's memory, with room for some more cells: each may ask for one path
// and two samples. It lowers `cells` to as many as fit. Earlier paths and samples may be gone.
BallPaths *PER_ISA(ball_paths_open)(StageMemory memory, size_t *cells);

// The path that starts so.
Path *PER_ISA(path_of)(BallPaths *paths, const Launch *launch);

// Where the ball after that many ticks will be found, once take_samples has run.
const Sample *PER_ISA(ask_for_sample)(BallPaths *paths, Path *path, unsigned tick);

// Steps each path as far as was asked, a vector of paths at a time.
void PER_ISA(take_samples)(BallPaths *paths, ArenaKind arena);

#endif
