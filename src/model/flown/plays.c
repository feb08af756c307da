// The `flown` model's second question: whether any play gets there, and which is the simplest.
// Each stage hands its play on to the next, so a map pays only for the searches that it needs.
#include "model/flown/record.h"
#include "model/flown/scouting.h"

#define ROUNDING_UU 1.0f
#define KICKS_SPEED 1500.0f // uu/s, more than both jumps or a jump and a dodge can add at once

enum {
    F_FINISH_RANK = F_PRIVATE, // 0 without a play; the flight behind `feasible` has none yet
    F_PLAY_MISS,
    F_PLAY_BOOST,
    F_PLAY_TAKE_OFF,
    F_TACTIC, // and as many more as a tactic has numbers
    END_OF_PLAY_FIELDS = F_FINISH_RANK + 60,
};
_Static_assert(F_TACTIC + TACTIC_SIZE <= END_OF_PLAY_FIELDS, "PLAY lists too few fields");

// Whether no play can get there, whatever its tactic.
INLINE mask out_of_all_reach(Cells cells, const Arena *arena) {
    Vec car = get_vec(cells, F_CAR_X), target = get_vec(cells, F_TARGET_X);
    wide time = whole_ticks(get(cells, F_T)) * TICK;
    wide slack =
        at_least(get(cells, F_TOLERANCE), CAR_REACH) + get(cells, F_BALL_RADIUS) + ROUNDING_UU;
    wide speed = length(get_vec(cells, F_CAR_VX));
    wide accel = ENGINE_ACCEL + get(cells, F_BOOST_ACCEL) + wide_abs(get(cells, F_GRAVITY));
    // The car moves before its speed is capped, so each tick's gain carries it a little further.
    wide top = TOP_SPEED + accel * TICK;
    wide range = wide_min(top, speed + KICKS_SPEED + 0.5f * accel * time) * time +
                 (speed + KICKS_SPEED) * TICK;
    mask hopeless =
        (time == 0) | (get(cells, F_IN_GOAL) > 0) | (length(sub(target, car)) > range + slack);
    if (arena->bounded)
        hopeless |= within(arena, car, splat(0)) | within(arena, target, splat(0));
    return hopeless;
}

// A failure is kept as the nearest play, until there is a success.
static void store_play(const Batch *batch, size_t cell, const Attempt *attempt, bool success) {
    if (!success && (batch->out[F_FINISH_RANK][cell] > 0 || isinf(attempt->outcome.miss)))
        return;
    batch->out[F_FINISH_RANK][cell] = success ? (float)attempt->outcome.rank : 0;
    batch->out[F_PLAY_MISS][cell] = attempt->outcome.miss;
    batch->out[F_PLAY_BOOST][cell] = attempt->outcome.boost_used;
    batch->out[F_PLAY_TAKE_OFF][cell] = attempt->outcome.take_off;
    for (int i = 0; i < TACTIC_SIZE; i++)
        batch->out[F_TACTIC + i][cell] = attempt->tactic.numbers[i];
}

static Attempt stored_play(const Batch *batch, size_t cell) {
    Attempt attempt = {.outcome = {.miss = get_one(batch, F_PLAY_MISS, cell),
                                   .boost_used = get_one(batch, F_PLAY_BOOST, cell),
                                   .take_off = get_one(batch, F_PLAY_TAKE_OFF, cell),
                                   .rank = (int)get_one(batch, F_FINISH_RANK, cell)}};
    for (int i = 0; i < TACTIC_SIZE; i++)
        attempt.tactic.numbers[i] = get_one(batch, F_TACTIC + i, cell);
    return attempt;
}

// Searches each cell for which `hardest_rank` gives a rank above 0. False if there was none.
static bool search_where(const Batch *batch, int (*hardest_rank)(const Batch *, size_t)) {
    Request requests[MOST_CELLS_SORTED];
    bool searched = false;
    for (size_t cell = 0, count = 0; cell < batch->count; cell++) {
        requests[count] = (Request){0, (uint32_t)cell, hardest_rank(batch, cell)};
        count += requests[count].hardest_rank > 0;
        if (count > 0 && (count == MOST_CELLS_SORTED || cell + 1 == batch->count)) {
            if (!PER_ISA(answer_requests)(requests, count, batch, store_play))
                return false;
            searched = true;
            count = 0;
        }
    }
    return searched;
}

// A flight is a play too, for a bot that can fly.
INLINE mask flight_arrives(Cells cells) {
    bool counts = !(cells.batch->settings->barred_moves >> MOVE_AERIAL & 1) &&
                  cells.batch->settings->demand == DEMAND_POINT;
    return counts ? get(cells, F_FEASIBLE) > 0 : (mask){0};
}

// While find_plays runs, `reachable` marks the cells that are still open.
static int rank_if_open(const Batch *batch, size_t cell) {
    return batch->out[F_REACHABLE][cell] > 0 ? HARDEST_RANK : 0;
}

static void find_plays(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        for (int field = F_FINISH_RANK; field < END_OF_PLAY_FIELDS; field++)
            put(cells, field, splat(0));
        put(cells, F_REACHABLE, as_flag(~flight_arrives(cells) & ~out_of_all_reach(cells, &arena)));
    }
    search_where(batch, rank_if_open);
    EACH_VECTOR (cells, batch) {
        wide rank = wide_load(batch->out[F_FINISH_RANK] + cells.index);
        put(cells, F_REACHABLE, as_flag(flight_arrives(cells) | (rank > 0)));
    }
}

// While simplify_plays runs, `shot` holds the rank that a cell's next play has to beat.
static int rank_to_try(const Batch *batch, size_t cell) {
    float *to_beat = &batch->out[F_SHOT][cell], found = batch->out[F_FINISH_RANK][cell];
    float rank = found > 0 ? found : HARDEST_RANK + 1;
    bool gained = rank < *to_beat;
    *to_beat = gained ? rank : 0;
    return gained ? (int)rank - 1 : 0;
}

static void hand_on_plays(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        for (int field = F_FINISH_RANK; field < END_OF_PLAY_FIELDS; field++)
            put(cells, field, get(cells, field));
}

static void simplify_plays(const Batch *batch) {
    hand_on_plays(batch);
    EACH_VECTOR (cells, batch)
        put(cells, F_SHOT, only(get(cells, F_REACHABLE) > 0, splat(INFINITY)));
    while (search_where(batch, rank_to_try)) {
    }
    for (size_t cell = 0; cell < batch->count; cell++) {
        int rank = (int)batch->out[F_FINISH_RANK][cell];
        int shot = rank > 0                                ? finish_rank(rank)
                   : get_one(batch, F_REACHABLE, cell) > 0 ? SHOT_AERIAL
                                                           : SHOT_NONE;
        batch->out[F_SHOT][cell] = (float)shot;
        batch->out[F_DRIVABLE][cell] = (float)(shot != SHOT_NONE && shot != SHOT_AERIAL);
    }
}

static void polish_plays(const Batch *batch) {
    hand_on_plays(batch);
    for (size_t cell = 0; cell < batch->count && !batch->should_stop(batch->context); cell++) {
        Attempt play = stored_play(batch, cell);
        if (play.outcome.rank > 0) {
            Errand errand;
            PER_ISA(read_errand)(&errand, batch, cell, play.outcome.rank);
            play = PER_ISA(polish_play)(&errand, play);
            store_play(batch, cell, &play, true);
        } else {
            bool flies = get_one(batch, F_REACHABLE, cell) > 0;
            play.outcome.boost_used = flies ? get_one(batch, F_BOOST_COST, cell) : INFINITY;
            play.outcome.take_off = flies ? 0 : INFINITY;
        }
        batch->out[F_BOOST_USED][cell] = play.outcome.boost_used;
        batch->out[F_TAKE_OFF][cell] = play.outcome.take_off;
    }
}

// A cell that was out of all reach has had no search, so it gets one now.
static void record_nearest_play(const Batch *batch, Attempt nearest) {
    Errand errand;
    PER_ISA(read_errand)(&errand, batch, 0, HARDEST_RANK);
    if (nearest.outcome.miss == 0) {
        Leaders leaders;
        errand.insists = true;
        PER_ISA(search_plays)(&leaders, &errand, NULL);
        nearest = leaders.best[0];
    }
    PER_ISA(record_play)(&errand, &nearest.tactic, batch->settings->recording);
}

// Where only the flight arrives, it is in the recording already.
static void replay_plays(const Batch *batch) {
    Recording *recording = batch->settings->recording;
    for (size_t cell = 0; cell < batch->count && !batch->should_stop(batch->context); cell++) {
        Attempt play = stored_play(batch, cell);
        Vec hit = vec_splat(NAN, NAN, NAN);
        if (play.outcome.rank > 0 && (recording || batch->settings->demand != DEMAND_POINT)) {
            Errand errand;
            PER_ISA(read_errand)(&errand, batch, cell, play.outcome.rank);
            hit = PER_ISA(record_play)(&errand, &play.tactic, recording);
        } else if (recording && get_one(batch, F_REACHABLE, cell) == 0) {
            record_nearest_play(batch, play);
        }
        batch->out[F_HIT_VX][cell] = hit.x[0];
        batch->out[F_HIT_VY][cell] = hit.y[0];
        batch->out[F_HIT_VZ][cell] = hit.z[0];
    }
}

#define FOUR_FROM(first) (first), (first) + 1, (first) + 2, (first) + 3
#define TWENTY_FROM(first)                                                                         \
    FOUR_FROM(first), FOUR_FROM((first) + 4), FOUR_FROM((first) + 8), FOUR_FROM((first) + 12),     \
        FOUR_FROM((first) + 16)
#define PLAY                                                                                       \
    TWENTY_FROM(F_FINISH_RANK), TWENTY_FROM(F_FINISH_RANK + 20), TWENTY_FROM(F_FINISH_RANK + 40)

static const Stage stages[] = {
    {find_plays, 0, {ERRAND_INPUTS, F_FEASIBLE}, {F_REACHABLE, PLAY}, .slow = true},
    {simplify_plays,
     0,
     {ERRAND_INPUTS, F_REACHABLE, PLAY},
     {F_SHOT, F_DRIVABLE, PLAY},
     .slow = true},
    {polish_plays,
     0,
     {ERRAND_INPUTS, F_REACHABLE, F_BOOST_COST, PLAY},
     {F_BOOST_USED, F_TAKE_OFF, PLAY},
     .slow = true},
    {replay_plays, 0, {ERRAND_INPUTS, F_REACHABLE, PLAY}, {XYZ(F_HIT_VX)}, .slow = true},
};
const StageList PER_ISA(play_stages) = STAGE_LIST(stages);
