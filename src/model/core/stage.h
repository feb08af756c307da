// A model is a list of stages, each a pure function from some fields to others. The engine runs
// only the stages that an output needs, each over only the axes that reach it. So the lists below
// decide both a map's dimensions and what work is hoisted out of which loop.
#ifndef MODEL_CORE_STAGE_H
#define MODEL_CORE_STAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/core/fields.h"

// The widest vector. Arrays of cells are padded to a multiple of it.
#define MAX_LANES 16

typedef enum { MODEL_IDEAL, MODEL_GAME, MODEL_FLOWN, MODEL_COUNT } Model;
typedef enum { ARENA_SOCCAR, ARENA_HOOPS, ARENA_NONE, ARENA_COUNT } ArenaKind;

// A rising t_b axis. Value i lies within `slack` rungs of values[0] + i / per_second.
typedef struct {
    const float *values;
    size_t count;
    float per_second, slack;
} Ladder;

// What is the same for every cell of a sweep.
typedef struct {
    ArenaKind arena;
    bool aimed;
    float left_post[3], right_post[3];
    float goal_line; // a ball with |y| from here on is in a goal; infinite without a named aim
    Ladder ladder;
    struct Recording *recording; // if set, `flown` writes its only cell's flight here
} Settings;

// A field's values: cell i is at values[i & index_mask], so a mask of 0 repeats one vector.
typedef struct {
    const float *values;
    size_t index_mask;
} Operand;

// One call of a stage. It may read and write whole vectors past `count`.
typedef struct {
    size_t count;
    const Settings *settings;
    // A slow stage asks every few milliseconds, and returns at once on true.
    bool (*should_stop)(void *context);
    void *context;
    Operand in[FIELD_COUNT];
    float *out[FIELD_COUNT];
} Batch;

// Facts about a config. A stage is left out unless all of its `when` hold.
enum {
    WHEN_AIMED = 1,
    WHEN_UNAIMED = 2,
    WHEN_SPEED_GIVEN = 4,
    WHEN_T_B_AUTO = 8,
    WHEN_T_B_GIVEN = 16,
    WHEN_ON_GROUND_AUTO = 32,
    WHEN_JUMPS_AUTO = 64,
};

// A stage reads each field as the latest stage before it wrote it, or else as an input.
// Without `run`, each of `writes` is another name for the same entry of `reads`.
typedef struct {
    void (*run)(const Batch *batch);
    unsigned when;
    uint8_t reads[40], writes[20]; // ended by NO_FIELD
    bool slow;                     // microseconds a cell, so its work is shared out in smaller jobs
} Stage;

#define XYZ(first) (first), (first) + 1, (first) + 2

typedef struct {
    const Stage *stages;
    size_t count;
} StageList;

// Each model's lists, ended by NULL.
typedef const StageList *const ModelStages[MODEL_COUNT][6];

#define STAGE_LIST(array)                                                                          \
    { (array), sizeof(array) / sizeof *(array) }

#endif
