// Where a given ball will be at T, whatever the model.
#include <string.h>

#include "model/core/cells.h"
#include "model/shared/ball_paths.h"
#include "model/world/ball.h"

#define CELLS_AT_ONCE 2048
#define TICK_SLACK 0.001f // of a tick; a T that is nearer than this to a whole one is only rounded

enum { F_TRUE_RADIUS = F_PRIVATE, F_STRANDED };

// In the order of a Launch's members, and of a Sample's.
#define LAUNCH XYZ(F_BALL_X), XYZ(F_BALL_VX), XYZ(F_BALL_WX), F_GRAVITY, F_TRUE_RADIUS
#define BALL_AT_T XYZ(F_TARGET_X), XYZ(F_TARGET_VX)

// A cell's T lies this share of the way from one tick to the next, which may be the same tick.
typedef struct {
    const Sample *before, *after;
    float share;
} Moment;

// The textbook's radius is its figure for the game's own ball, so every model sees the same path.
static void true_radius(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        wide radius = get(cells, F_BALL_RADIUS);
        put(cells, F_TRUE_RADIUS,
            pick(radius == batch->settings->usual_radius, splat(BALL_RADIUS), radius));
    }
}

static Path *path_in(BallPaths *paths, const Batch *batch, size_t cell) {
    Launch launch = {.gravity = get_one(batch, F_GRAVITY, cell),
                     .radius = get_one(batch, F_TRUE_RADIUS, cell)};
    for (int i = 0; i < BALL_FLOATS; i++)
        launch.ball[i] = get_one(batch, F_BALL_X + i, cell);
    return PER_ISA(path_of)(paths, &launch);
}

// Marks the cells whose ball is not that of the cell before. The marks are words, since GCC
// does not vectorise this for bools.
static void find_changes(const Batch *batch, size_t first, size_t count, uint32_t changes[]) {
    static const FieldId fields[] = {LAUNCH, NO_FIELD};
    memset(changes, 0, count * sizeof *changes);
    changes[0] = true;
    for (const FieldId *field = fields; *field; field++) {
        if (!batch->in[*field].index_mask)
            continue;
        const float *values = batch->in[*field].values + first;
        for (size_t i = 1; i < count; i++)
            changes[i] |= values[i] != values[i - 1];
    }
}

// Returns whether there was room.
static bool ask_for(Moment *moment, BallPaths *paths, Path *path, float T) {
    float ticks = T > 0 ? T * TICK_RATE : 0;
    unsigned whole = (unsigned)(ticks + TICK_SLACK);
    moment->share = ticks - (float)whole;
    moment->before = moment->after = PER_ISA(ask_for_sample)(paths, path, whole);
    if (moment->share > TICK_SLACK)
        moment->after = PER_ISA(ask_for_sample)(paths, path, whole + 1);
    return moment->before && moment->after;
}

// The ball moves straight within a tick. Its velocity is the nearer tick's, since a blend of those
// before and after a bounce is one that it never had. Adding 0 gives every zero the same sign.
static void put_moment(const Batch *batch, size_t cell, Moment moment) {
    static const FieldId fields[] = {BALL_AT_T};
    const float *before = moment.before->ball, *after = moment.after->ball;
    const float *nearer = moment.share < 0.5f ? before : after;
#pragma GCC unroll 6
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        batch->out[fields[i]][cell] =
            (i < BALL_VELOCITY ? before[i] + (after[i] - before[i]) * moment.share : nearer[i]) +
            0.0f;
    batch->out[F_SCORED][cell] = moment.before->scored;
}

// Returns how many cells it has done, from the first on.
static size_t predict_some(const Batch *batch, size_t first) {
    size_t count = batch->count - first < CELLS_AT_ONCE ? batch->count - first : CELLS_AT_ONCE;
    BallPaths *paths = PER_ISA(ball_paths_in)(batch->memory);
    uint32_t changes[CELLS_AT_ONCE];
    find_changes(batch, first, count, changes);
    Moment moments[CELLS_AT_ONCE];
    Path *path = NULL;
    size_t asked = 0;
    for (; asked < count; asked++) {
        path = changes[asked] ? path_in(paths, batch, first + asked) : path;
        if (!path || !ask_for(&moments[asked], paths, path, get_one(batch, F_T, first + asked)))
            break;
    }
    PER_ISA(take_samples)(paths, batch->settings->arena);
    for (size_t i = 0; i < asked; i++)
        put_moment(batch, first + i, moments[i]);
    if (asked < count)
        PER_ISA(make_room)(paths, !path);
    return asked;
}

static void predict(const Batch *batch) {
    for (size_t done = 0; done < batch->count;)
        done += predict_some(batch, done);
}

// Finds the balls that start outside the arena. One that is sunk in the floor is not among them,
// since a height of 0 is a common way to say that a ball lies there.
static void find_stranded(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Vec ball = get_vec(cells, F_BALL_X);
        ball.z = wide_max(ball.z, get(cells, F_TRUE_RADIUS));
        put(cells, F_STRANDED, arena.bounded ? as_flag(within(&arena, ball, splat(0))) : splat(0));
    }
}

// A ball whose centre is outside the arena stays there, or a sweep would show it as within reach.
static void leave_stranded(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        mask stranded = get(cells, F_STRANDED) > 0;
        put_vec(cells, F_TARGET_X,
                vec_pick(stranded, get_vec(cells, F_BALL_X), get_vec(cells, F_TARGET_X)));
        put_vec(cells, F_TARGET_VX,
                vec_pick(stranded, vec_splat(0, 0, 0), get_vec(cells, F_TARGET_VX)));
    }
}

// The ball may have crossed the line since the last whole tick.
static void just_scored(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch)
        put(cells, F_SCORED,
            as_flag((get(cells, F_SCORED) > 0) |
                    ball_in_goal(&arena, get(cells, F_TARGET_Y), get(cells, F_TRUE_RADIUS))));
}

static const Stage stages[] = {
    {true_radius, WHEN_BALL_GIVEN, {F_BALL_RADIUS}, {F_TRUE_RADIUS}},
    {predict,
     WHEN_BALL_GIVEN,
     {LAUNCH, F_T},
     {BALL_AT_T, F_SCORED},
     .memory_bytes = PER_ISA(ball_paths_bytes)},
    {find_stranded, WHEN_BALL_GIVEN, {XYZ(F_BALL_X), F_TRUE_RADIUS}, {F_STRANDED}},
    {leave_stranded, WHEN_BALL_GIVEN, {F_STRANDED, XYZ(F_BALL_X), BALL_AT_T}, {BALL_AT_T}},
    {just_scored, WHEN_BALL_GIVEN, {F_SCORED, F_TARGET_Y, F_TRUE_RADIUS}, {F_SCORED}},
};
const StageList PER_ISA(prediction_stages) = STAGE_LIST(stages);
