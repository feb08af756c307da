#include "model/shared/ball_paths.h"

#include <string.h>

#include "model/world/ball.h"

#define MOST_PATHS ((size_t)1 << 16) // with their samples, these take 17 MB
#define SAMPLES_PER_PATH 2
#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15) // as a multiplier, it scatters neighbours

struct Path {
    Launch launch;
    Sample latest;        // where its stepping stopped
    Sample *first, *last; // the samples that are yet to be taken
    Path *next;           // of the paths that have such samples
};

// A hash table's slot holds an entry's number from 1, and at least half of the slots are empty.
typedef struct {
    uint32_t *slots;
    size_t slot_count, count, room;
} Index;

struct BallPaths {
    Path *paths, *waiting;
    Sample *samples;
    Index path_index, sample_index;
};

// ---- Remembering

static size_t path_room(size_t cells) {
    return cells < MOST_PATHS ? cells : MOST_PATHS;
}

size_t PER_ISA(ball_paths_bytes)(size_t cells) {
    size_t slots = 2 * sizeof(uint32_t);
    return sizeof(BallPaths) +
           path_room(cells) * (sizeof(Path) + slots + SAMPLES_PER_PATH * (sizeof(Sample) + slots));
}

static void lay_out(BallPaths *paths, size_t room) {
    size_t sample_room = SAMPLES_PER_PATH * room;
    paths->paths = (Path *)(paths + 1);
    paths->samples = (Sample *)(paths->paths + room);
    uint32_t *slots = (uint32_t *)(paths->samples + sample_room);
    paths->path_index = (Index){slots, 2 * room, 0, room};
    paths->sample_index = (Index){slots + 2 * room, 2 * sample_room, 0, sample_room};
}

static void forget(Index *index) {
    memset(index->slots, 0, index->slot_count * sizeof *index->slots);
    index->count = 0;
}

BallPaths *PER_ISA(ball_paths_in)(StageMemory memory) {
    BallPaths *paths = memory.bytes;
    if (!paths->paths)
        lay_out(paths, path_room(memory.cells));
    return paths;
}

// A path that is kept without its samples can still go on from where it stopped.
void PER_ISA(make_room)(BallPaths *paths, bool for_path) {
    if (for_path)
        forget(&paths->path_index);
    forget(&paths->sample_index);
}

static uint32_t *first_slot(const Index *index, uint64_t hash) {
    return index->slots + (((hash ^ hash >> 13) * GOLDEN_RATIO >> 32) * index->slot_count >> 32);
}

static uint32_t *next_slot(const Index *index, uint32_t *slot) {
    return slot + 1 < index->slots + index->slot_count ? slot + 1 : index->slots;
}

// A launch is known by its bits.
typedef struct {
    uint32_t words[sizeof(Launch) / sizeof(uint32_t)];
} LaunchBits;

static LaunchBits bits_of(const Launch *launch) {
    LaunchBits bits;
    memcpy(&bits, launch, sizeof bits);
    return bits;
}

static uint64_t hash_of(LaunchBits bits) {
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof bits / sizeof *bits.words; i++)
        hash = (hash ^ hash >> 32 ^ bits.words[i]) * GOLDEN_RATIO;
    return hash;
}

Path *PER_ISA(path_of)(BallPaths *paths, const Launch *launch) {
    Index *index = &paths->path_index;
    LaunchBits wanted = bits_of(launch);
    uint32_t *slot = first_slot(index, hash_of(wanted));
    for (; *slot; slot = next_slot(index, slot)) {
        LaunchBits found = bits_of(&paths->paths[*slot - 1].launch);
        if (memcmp(&found, &wanted, sizeof found) == 0)
            return &paths->paths[*slot - 1];
    }
    if (index->count == index->room)
        return NULL;
    Path *path = &paths->paths[index->count];
    *slot = (uint32_t)++index->count;
    *path = (Path){*launch};
    return path;
}

// Times mostly rise or fall, so the place is mostly at one end of the list.
static void await(BallPaths *paths, Path *path, Sample *sample) {
    if (!path->first) {
        path->next = paths->waiting;
        paths->waiting = path;
    }
    Sample **link =
        path->first && path->last->tick < sample->tick ? &path->last->next : &path->first;
    while (*link && (*link)->tick < sample->tick)
        link = &(*link)->next;
    sample->next = *link;
    *link = sample;
    path->last = sample->next ? path->last : sample;
}

const Sample *PER_ISA(ask_for_sample)(BallPaths *paths, Path *path, unsigned tick) {
    Index *index = &paths->sample_index;
    uint32_t *slot = first_slot(index, (uint64_t)(path - paths->paths) << 16 | tick);
    for (; *slot; slot = next_slot(index, slot)) {
        const Sample *found = &paths->samples[*slot - 1];
        if (found->path == path && found->tick == tick)
            return found;
    }
    if (index->count == index->room)
        return NULL;
    Sample *sample = &paths->samples[index->count];
    *slot = (uint32_t)++index->count;
    sample->tick = (uint16_t)tick;
    sample->path = path;
    await(paths, path, sample);
    return sample;
}

// ---- Stepping

// Each lane follows one path, and takes up another as soon as that has no sample left to take.
typedef struct {
    union {
        Ball ball;
        wide members[BALL_FLOATS];
    };
    wide gravity, radius;
    wide tick, due; // the ticks so far, and those of the next sample
    mask scored;
    Path *paths[LANES];
} Lanes;

static void place(Lanes *lanes, int lane, const Launch *launch, const float ball[BALL_FLOATS]) {
    for (int i = 0; i < BALL_FLOATS; i++)
        lanes->members[i][lane] = ball[i];
    lanes->gravity[lane] = launch->gravity;
    lanes->radius[lane] = launch->radius;
}

// A lane without a path holds a ball that floats in mid-air, which costs a tick nothing.
#define IDLE_HEIGHT 500.0f

// Returns whether there was a path left.
static bool take_up(Lanes *lanes, int lane, BallPaths *paths) {
    static const Launch idle = {.ball[BALL_POSITION + 2] = IDLE_HEIGHT};
    Path *path = lanes->paths[lane] = paths->waiting;
    if (!path) {
        place(lanes, lane, &idle, idle.ball);
        lanes->due[lane] = INFINITY;
        return false;
    }
    paths->waiting = path->next;
    bool goes_on = path->latest.tick > 0 && path->latest.tick <= path->first->tick;
    place(lanes, lane, &path->launch, goes_on ? path->latest.ball : path->launch.ball);
    lanes->scored[lane] = goes_on && path->latest.scored ? -1 : 0;
    lanes->tick[lane] = goes_on ? (float)path->latest.tick : 0;
    lanes->due[lane] = path->first->tick;
    return true;
}

// Returns whether the lane's path has another sample to take.
INLINE bool take_sample(Lanes *lanes, int lane) {
    Path *path = lanes->paths[lane];
    Sample *sample = path->first;
#pragma GCC unroll 9
    for (int i = 0; i < BALL_FLOATS; i++)
        sample->ball[i] = lanes->members[i][lane];
    sample->scored = lanes->scored[lane] != 0;
    path->first = sample->next;
    if (path->first)
        lanes->due[lane] = path->first->tick;
    else
        path->latest = *sample;
    return path->first != NULL;
}

INLINE void step_until_due(Lanes *lanes, const Arena *arena) {
    Ball ball = lanes->ball;
    wide tick = lanes->tick, due = lanes->due, gravity = lanes->gravity, radius = lanes->radius;
    mask scored = lanes->scored | ball_in_goal(arena, ball.position.y, radius);
    for (; !any_lane(tick == due); tick += 1) {
        ball_tick(&ball, arena, gravity, radius);
        scored |= ball_in_goal(arena, ball.position.y, radius);
    }
    lanes->ball = ball;
    lanes->tick = tick;
    lanes->scored = scored;
}

void PER_ISA(take_samples)(BallPaths *paths, ArenaKind kind) {
    const Arena arena = arena_of(kind);
    Lanes lanes = {.ball.position.z = splat(IDLE_HEIGHT), .due = splat(INFINITY)};
    int used = 0;
    while (used < LANES && take_up(&lanes, used, paths))
        used++;
    for (int busy = used; busy > 0;) {
        step_until_due(&lanes, &arena);
        for (int lane = 0; lane < used; lane++)
            if (lanes.tick[lane] == lanes.due[lane] && !take_sample(&lanes, lane))
                busy -= !take_up(&lanes, lane, paths);
    }
}
