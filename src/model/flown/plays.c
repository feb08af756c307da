// The `flown` model's second question: whether any play gets there, and which is the simplest.
// Each stage hands its play on to the next, so a map pays only for the searches that it needs.
#include "model/flown/record.h"
#include "model/flown/scouting.h"
#include "model/shared/prompt_aerial.h"

enum {
    F_FINISH_RANK = F_PRIVATE, // 0 without a play; the flight behind `feasible` has none yet
    F_PLAY_MISS,
    F_PLAY_BOOST,
    F_PLAY_TAKE_OFF,
    F_TACTIC, // and as many more as a tactic has numbers
    END_OF_PLAY_FIELDS = F_FINISH_RANK + 60,
};
_Static_assert(F_TACTIC + TACTIC_SIZE <= END_OF_PLAY_FIELDS, "PLAY lists too few fields");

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

INLINE mask is_within_bounds(Cells cells) {
    return whole_ticks(get(cells, F_T)) * TICK >= get(cells, F_SOONEST);
}

// While find_plays runs, `reachable` marks the cells that are still open.
static int rank_if_open(const Batch *batch, size_t cell) {
    return batch->out[F_REACHABLE][cell] > 0 ? HARDEST_RANK : 0;
}

static void find_plays(const Batch *batch) {
    EACH_VECTOR (cells, batch) {
        for (int field = F_FINISH_RANK; field < END_OF_PLAY_FIELDS; field++)
            put(cells, field, splat(0));
        put(cells, F_REACHABLE,
            as_flag(~(get(cells, F_PROMPT_AERIAL) > 0) & is_within_bounds(cells)));
    }
    search_where(batch, rank_if_open);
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
            PER_ISA(read_errand)(&errand, batch, cell, play.outcome.rank);
            play = PER_ISA(polish_play)(&errand, play);
            store_play(batch, cell, &play, true);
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
    {NULL, 0, {F_FEASIBLE, F_BOOST_COST}, {F_PROMPT_AERIAL, F_PROMPT_BOOST}},
    NO_PROMPT_AERIAL_STAGE,
    {find_plays, 0, {ERRAND_INPUTS, F_PROMPT_AERIAL, F_SOONEST}, {F_REACHABLE, PLAY}, .slow = true},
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
