// The `flown` model's second question: whether any play gets there, and which is the simplest.
// Each stage hands its play on to the next, so a map pays only for the searches that it needs.
#include "model/core/fitting.h"
#include "model/flown/record.h"
#include "model/flown/scouting.h"
#include "model/shared/prompt_aerial.h"

// The uu beyond the tolerance within which a miss is searched again. That doubles the cost of a no
// near the edge, so the fit of `game` does without.
SET_BY_FIT float near_miss = 150;
#define OFF_FLOOR_NEARNESS 3.0f // times as far for a car off the floor, whose search strays more

enum {
    F_FINISH_RANK = F_PRIVATE, // 0 without a play; the flight behind `feasible` has none yet
    F_PLAY_MISS,
    F_PLAY_BOOST,
    F_PLAY_TAKE_OFF,
    F_PLAY_JUMPS, // that the play counts on, which may be fewer than the car has
    F_TACTIC,     // and as many more as a tactic has numbers
    END_OF_PLAY_FIELDS = F_FINISH_RANK + 60,
};
_Static_assert(F_TACTIC + TACTIC_SIZE <= END_OF_PLAY_FIELDS, "PLAY lists too few fields");

static void store_attempt(const Batch *batch, size_t cell, const Attempt *attempt) {
    batch->out[F_PLAY_MISS][cell] = attempt->outcome.miss;
    batch->out[F_PLAY_BOOST][cell] = attempt->outcome.boost_used;
    batch->out[F_PLAY_TAKE_OFF][cell] = attempt->outcome.take_off;
    for (int i = 0; i < TACTIC_SIZE; i++)
        batch->out[F_TACTIC + i][cell] = attempt->tactic.numbers[i];
}

// The nearest failure is kept until there is a success. A miss of 0 stands for no failure yet.
static void store_play(const Batch *batch, size_t cell, const Attempt *attempt, bool success) {
    float nearest = batch->out[F_PLAY_MISS][cell];
    bool is_nearer = attempt->outcome.miss < (nearest > 0 ? nearest : INFINITY);
    if (!success && (batch->out[F_FINISH_RANK][cell] > 0 || !is_nearer))
        return;
    batch->out[F_FINISH_RANK][cell] = success ? (float)attempt->outcome.rank : 0;
    batch->out[F_PLAY_JUMPS][cell] = get_one(batch, F_JUMPS, cell);
    store_attempt(batch, cell, attempt);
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

// The cell's errand as it was when its play was found.
static void read_errand_of_play(Errand *errand, const Batch *batch, size_t cell, int rank) {
    Batch as_found = *batch;
    as_found.in[F_JUMPS] = batch->in[F_PLAY_JUMPS];
    PER_ISA(read_errand)(errand, &as_found, cell, rank);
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

INLINE mask is_within_bounds(Cells cells) {
    return whole_ticks(get(cells, F_T)) * TICK >= get(cells, F_SOONEST);
}

// While find_plays runs, `reachable` marks the cells that are still open.
static int rank_if_open(const Batch *batch, size_t cell) {
    return batch->out[F_REACHABLE][cell] > 0 ? HARDEST_RANK : 0;
}

static int rank_if_nearly_found(const Batch *batch, size_t cell) {
    float miss = batch->out[F_PLAY_MISS][cell];
    float tolerance =
        batch->settings->demand == DEMAND_POINT ? get_one(batch, F_TOLERANCE, cell) : BALL_ROOM;
    bool off_floor = get_one(batch, F_CAR_Z, cell) > 2 * (float)RESTING_HEIGHT;
    float near = tolerance + near_miss * (off_floor ? OFF_FLOOR_NEARNESS : 1);
    return batch->out[F_FINISH_RANK][cell] == 0 && miss > 0 && miss < near ? HARDEST_RANK : 0;
}

// More choice can lead a search astray. A near miss is therefore searched again, just as it would
// be for a car that has no jumps, and for one that cannot dodge, so that their yeses are kept.
static void search_with_less_choice(const Batch *batch) {
    static const float no_jumps[MAX_LANES];
    Batch plainer = *batch;
    plainer.in[F_JUMPS] = (Operand){no_jumps, 0};
    search_where(&plainer, rank_if_nearly_found);
    Settings settings = *batch->settings;
    settings.barred_moves |= 1U << MOVE_DODGE;
    plainer.in[F_JUMPS] = batch->in[F_JUMPS];
    plainer.settings = &settings;
    if (settings.barred_moves != batch->settings->barred_moves)
        search_where(&plainer, rank_if_nearly_found);
}

static void find_plays(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        for (int field = F_FINISH_RANK; field < END_OF_PLAY_FIELDS; field++)
            put(cells, field, splat(0));
        put(cells, F_REACHABLE,
            as_flag(~(get(cells, F_PROMPT_AERIAL) > 0) & is_within_bounds(cells)));
    }
    search_where(batch, rank_if_open);
    search_with_less_choice(batch);
    EACH_VECTOR (cells, batch) {
        wide rank = wide_load(batch->out[F_FINISH_RANK] + cells.index);
        put(cells, F_REACHABLE, as_flag((get(cells, F_PROMPT_AERIAL) > 0) | (rank > 0)));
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
    for (size_t cell = 0; cell < batch->count; cell++)
        batch->out[F_SHOT][cell] = (float)finish_rank((int)batch->out[F_FINISH_RANK][cell]);
    EACH_VECTOR (cells, batch)
        put_shot(cells,
                 shot_with_prompt_aerial(cells, wide_load(batch->out[F_SHOT] + cells.index)));
}

static void polish_plays(const Batch *batch) {
    hand_on_plays(batch);
    for (size_t cell = 0; cell < batch->count && !batch->should_stop(batch->context); cell++) {
        Attempt play = stored_play(batch, cell);
        if (play.outcome.rank > 0) {
            Errand errand;
            read_errand_of_play(&errand, batch, cell, play.outcome.rank);
            play = PER_ISA(polish_play)(&errand, play);
            store_attempt(batch, cell, &play);
        }
        bool flies = get_one(batch, F_PROMPT_AERIAL, cell) > 0;
        bool is_dearer = flies && finish_rank(play.outcome.rank) == SHOT_AERIAL &&
                         play.outcome.boost_used >= get_one(batch, F_PROMPT_BOOST, cell);
        if (play.outcome.rank == 0 || is_dearer) {
            batch->out[F_FINISH_RANK][cell] = 0;
            play.outcome.boost_used = flies ? get_one(batch, F_PROMPT_BOOST, cell) : INFINITY;
            play.outcome.take_off = flies ? 0 : INFINITY;
        }
        batch->out[F_BOOST_USED][cell] = play.outcome.boost_used;
        batch->out[F_TAKE_OFF][cell] = play.outcome.take_off;
    }
}

// A bot that solves again in mid-play has to follow this play, so it is worth a longer search than
// a map can give to each cell. A cell that was out of all reach has had none yet.
static void record_nearest_play(const Batch *batch, Attempt nearest) {
    Errand errand;
    PER_ISA(read_errand)(&errand, batch, 0, HARDEST_RANK);
    errand.insists = true;
    Recording *recording = batch->settings->recording;
    recording->was_searched = is_within_bounds((Cells){batch, 0})[0];
    const Arena *arena = &errand.world.arena;
    recording->car_is_outside =
        arena->bounded && within(arena, errand.start.car.position, splat(0))[0];
    if (recording->car_is_outside)
        errand.ticks = 0;
    Leaders leaders, so_far = {{nearest}, .count = nearest.outcome.miss > 0};
    PER_ISA(search_plays)(&leaders, &errand, &so_far);
    nearest = leaders.best[0];
    if (succeeds(&nearest, &errand)) {
        errand.hardest_rank = nearest.outcome.rank;
        nearest = PER_ISA(polish_play)(&errand, nearest);
    }
    PER_ISA(record_play)(&errand, &nearest.tactic, recording);
}

// Where only the flight arrives, it is in the recording already.
static void replay_plays(const Batch *batch) {
    Recording *recording = batch->settings->recording;
    for (size_t cell = 0; cell < batch->count && !batch->should_stop(batch->context); cell++) {
        Attempt play = stored_play(batch, cell);
        Vec hit = vec_splat(NAN, NAN, NAN);
        if (play.outcome.rank > 0 && (recording || batch->settings->demand != DEMAND_POINT)) {
            Errand errand;
            read_errand_of_play(&errand, batch, cell, play.outcome.rank);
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
    {NULL, 0, {F_FEASIBLE, F_BOOST_COST}, {F_PROMPT_AERIAL, F_PROMPT_BOOST}},
    NO_PROMPT_AERIAL_STAGE,
    {find_plays, 0, {ERRAND_INPUTS, F_PROMPT_AERIAL, F_SOONEST}, {F_REACHABLE, PLAY}, .slow = true},
#ifdef RLREACH_FITTING
    // The fit of `game` also learns from how near a no came, and reads that in this map's place.
    {NULL, 0, {F_PLAY_MISS}, {F_DRIVE_TIME}},
#endif
    {simplify_plays,
     0,
     {ERRAND_INPUTS, F_REACHABLE, F_PROMPT_AERIAL, F_PROMPT_BOOST, PLAY},
     {F_SHOT, F_DRIVABLE, PLAY},
     .slow = true},
    {polish_plays,
     0,
     {ERRAND_INPUTS, F_PROMPT_AERIAL, F_PROMPT_BOOST, PLAY},
     {F_BOOST_USED, F_TAKE_OFF, PLAY},
     .slow = true},
    {replay_plays, 0, {ERRAND_INPUTS, F_REACHABLE, F_SOONEST, PLAY}, {XYZ(F_HIT_VX)}, .slow = true},
};
const StageList PER_ISA(play_stages) = STAGE_LIST(stages);
