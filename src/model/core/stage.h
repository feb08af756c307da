// A model is a list of stages, each a pure function from some fields to others. The engine runs
// only the stages that an output needs, each over only the axes that reach it. So what a stage
// lists decides both a map's dimensions and what work is hoisted out of which loop.
#ifndef MODEL_CORE_STAGE_H
#define MODEL_CORE_STAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "model/core/fields.h"

// The widest vector. Arrays of cells are padded to a multiple of it.
#define MAX_LANES 16

typedef enum { MODEL_IDEAL, MODEL_GAME, MODEL_FLOWN, MODEL_COUNT } Model;
typedef enum { ARENA_SOCCAR, ARENA_HOOPS, ARENA_NONE } ArenaKind;
typedef enum {
    BODY_OCTANE,
    BODY_DOMINUS,
    BODY_PLANK,
    BODY_BREAKOUT,
    BODY_HYBRID,
    BODY_MERC,
    BODY_COUNT
} BodyKind;
// What a bot may be unable to do. Landing, driving and jumping are always allowed.
typedef enum { MOVE_REVERSE, MOVE_HANDBRAKE, MOVE_DODGE, MOVE_WALL, MOVE_AERIAL, MOVE_COUNT } Move;
typedef enum { PILOT_BEST, PILOT_SIMPLE } PilotKind;
// What the aim asks of a play.
typedef enum {
    DEMAND_POINT, // to bring the car's centre to the target
    DEMAND_TOUCH, // to touch the ball
    DEMAND_GOAL,  // to send it into the goal at Settings.goal_end
    DEMAND_CLEAR, // to keep it out of that goal
    DEMAND_POSTS, // to send it between the user's posts
} Demand;

// The axis of a model's IntervalRule, if the sweep has one and its values rise. Value i lies within
// `slack` steps of values[0] + i / steps_per_unit.
typedef struct {
    const float *values;
    size_t count; // 0 if there is no such axis
    float steps_per_unit, slack;
} RisingAxis;

// What is the same for every cell of a sweep.
typedef struct {
    ArenaKind arena;
    Demand demand;
    bool aimed;     // the demand gives the hit a direction, which lies between the posts
    float goal_end; // 1 for orange's goal and -1 for blue's, and 0 without a named aim
    float left_post[3], right_post[3]; // the user's own, or the textbook's
    bool has_ball;                     // the target is predicted from the ball's state
    float usual_radius; // the model's default `ball_radius`, which stands for the game's own ball
    BodyKind body;
    PilotKind pilot;       // of the aerial behind `feasible`
    unsigned barred_moves; // a bit for each Move that a play may not use
    bool driven;           // the last controls are given, so the tyres have felt them
    RisingAxis interval_axis;
    struct Recording *recording; // if set, `flown` writes its only cell's flight here
} Settings;

// A field's values: cell i is at values[i & index_mask], so a mask of 0 repeats one vector.
typedef struct {
    const float *values;
    size_t index_mask;
} Operand;

// Memory that a stage keeps from call to call on one thread, and that starts as zeros. It may save
// the stage work, but must never change what the stage writes.
typedef struct {
    void *bytes;
    size_t cells; // what its size was chosen for: all that the stage's axes span
} StageMemory;

// One call of a stage. It may read and write whole vectors past `count`.
typedef struct {
    size_t count;
    const Settings *settings;
    // A slow stage asks every few milliseconds, and returns at once on true.
    bool (*should_stop)(void *context);
    void *context;
    StageMemory memory;
    // By field. Those that the stage does not list are NULL, so that using one faults at once.
    Operand in[FIELD_COUNT];
    float *out[FIELD_COUNT];
    // Of the stage's writes, those that no later stage reads. It may skip those that no output can
    // read either.
    bool unread[FIELD_COUNT];
} Batch;

// Facts about a config, as a set of these bits. A stage is left out unless all of its `when` hold.
typedef uint32_t Facts;
enum {
    WHEN_AIMED = 1 << 0,
    WHEN_UNAIMED = 1 << 1,
    WHEN_SPEED_GIVEN = 1 << 2,
    WHEN_T_B_AUTO = 1 << 3,
    WHEN_T_B_GIVEN = 1 << 4,
    WHEN_ON_GROUND_AUTO = 1 << 5,
    WHEN_JUMPS_AUTO = 1 << 6,
    WHEN_ON_GROUND_GIVEN = 1 << 7,
    WHEN_JUMPS_GIVEN = 1 << 8,
    WHEN_QUATERNION_GIVEN = 1 << 9,
    WHEN_BALL_GIVEN = 1 << 10,
    WHEN_ANY_TOUCH = 1 << 11,      // the aim is `any`, which counts as unaimed too
    WHEN_TEXTBOOK_GOALS = 1 << 12, // a target past the textbook's goal line is in a goal
    WHEN_REAL_GOALS = 1 << 13,     // a target past the game's own is
    WHEN_GOALS_COUNT = 1 << 14,    // either of those holds, or a given ball may score
    WHEN_REAL_POSTS = 1 << 15,     // a named aim allows for the ball's size
    WHEN_POINT_POSTS = 1 << 17, // any other aim with a direction, whose posts are taken as they are
    WHEN_PILOT_SIMPLE = 1 << 16,
    WHEN_AERIAL_IS_NO_PLAY = 1 << 18,  // `moves` bars it, or the aim is to hit a ball
    WHEN_BURN_MAY_BE_FORCED = 1 << 19, // `delay` or `boost_time` is given
    WHEN_T_ADDS_NO_AXIS = 1 << 20,     // the target varies along any axis that T does
};

#define MAX_READS 128
#define MAX_WRITES 80

// A stage reads each field as the latest stage before it wrote it, or else as an input.
// Without `run`, each of `writes` is another name for the same entry of `reads`.
typedef struct {
    void (*run)(const Batch *batch);
    Facts when;
    FieldId reads[MAX_READS], writes[MAX_WRITES]; // each ends with NO_FIELD
    bool slow; // it takes microseconds a cell, so its work is shared out in smaller jobs
    size_t (*memory_bytes)(size_t cells); // the size of its StageMemory, if it wants one
} Stage;

// Slow stages share work between the cells of a batch that have one start and one T, and whose
// targets lie in one box of this size in uu.
#define SHARED_BOX_SIZE                                                                            \
    { 256, 256, 128 }

// The three fields of a vector, for a stage's lists.
#define XYZ(first) (first), (first) + 1, (first) + 2

// The stages of one file, in the order that they run.
typedef struct {
    const Stage *stages;
    size_t count;
} StageList;

#define STAGE_LIST(array)                                                                          \
    { (array), sizeof(array) / sizeof *(array) }

// A model's promise that, along one input, the cells where `feasible` holds form one interval. Its
// stages then find that interval for the whole of Settings.interval_axis at once, and the engine
// need not visit each value. None of the fields below may depend on the input.
typedef struct {
    FieldId input;
    FieldId first; // the index along the axis at which the interval starts
    FieldId count; // how many values it holds
    // By bit of `reason`: how many values pass that check and all before it. NO_FIELD stands for a
    // check that the model does not make, which the first may not be.
    FieldId passed[REASON_COUNT];
} IntervalRule;

typedef struct {
    const StageList *const *lists; // ends with NULL
    const IntervalRule *interval;  // or NULL
} ModelDefinition;

#endif
