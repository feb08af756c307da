// One case of the `flown` model, evaluated like any other, with its flight or its play recorded.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/core/vec.h"
#include "model/flown/recording.h"
#include "model/world/constants.h"
#include "run/cases.h"
#include "run/one_case.h"

#define MOST_FACTS 16

// What tells a flight from a play.
typedef struct {
    const char *noun;
    FieldId facts[MOST_FACTS]; // for rlreach_flight_fact, up to NO_FIELD
    size_t width;
    void (*describe)(rlreach_flight *flight, const float values[]);
} Kind;

struct rlreach_flight {
    const Kind *kind;
    ArenaKind arena;
    float values[MOST_FACTS];
    char verdict[256];
    Recording recording;
};

static void describe_flight(rlreach_flight *flight, const float values[]) {
    int reason = (int)values[F_REASON];
    double miss = values[F_MISS];
    size_t clear_rows = flight->recording.clear_rows;
    bool touches = clear_rows < flight->recording.row_count;
    if (isfinite(miss))
        APPEND(flight->verdict, "%s: ends %.1f uu from the target, for %.1f boost.",
               reason ? "Misses" : "Arrives", miss, values[F_BOOST_COST]);
    else if (reason & REASON_TIME)
        APPEND(flight->verdict, "No time: T is not after t_b, or is under half a tick away.");
    else if (values[F_ON_GROUND] > 0 && values[F_JUMPS] == 0)
        APPEND(flight->verdict, "No take-off: the car is on the ground, and has no jump.");
    else if (reason & REASON_MISS)
        APPEND(flight->verdict, "Out of reach: no flight could arrive, and this is the first try.");
    else if (!touches)
        APPEND(flight->verdict, "The target is outside the arena, or the ball is in a goal.");
    if (touches)
        APPEND(flight->verdict,
               "%sThe car touches the arena at tick %zu; rows from there on ignore it.",
               *flight->verdict ? " " : "", clear_rows);
}

static void describe_play(rlreach_flight *play, const float values[]) {
    static const char *const finishes[SHOT_COUNT] = {[SHOT_GROUND] = "on its wheels",
                                                     [SHOT_JUMP] = "by a jump or a fall",
                                                     [SHOT_DOUBLE_JUMP] = "by a double jump",
                                                     [SHOT_DODGE] = "by a dodge",
                                                     [SHOT_AERIAL] = "by an aerial"};
    if (values[F_REACHABLE] > 0) {
        APPEND(play->verdict, "%s %s", play->recording.ball_rows ? "Hits the ball" : "Arrives",
               finishes[(int)values[F_SHOT]]);
        if (isfinite(values[F_TAKE_OFF]))
            APPEND(play->verdict, " that starts at %.2f s", values[F_TAKE_OFF]);
        APPEND(play->verdict, ", for %.1f boost.", values[F_BOOST_USED]);
        if (play->recording.ball_rows)
            APPEND(play->verdict, " It leaves at %.0f uu/s.",
                   length(vec_splat(values[F_HIT_VX], values[F_HIT_VY], values[F_HIT_VZ]))[0]);
    } else if (play->recording.car_is_outside) {
        APPEND(play->verdict, "Not reached: the car is outside the arena.");
    } else if (play->recording.row_count == 1) {
        APPEND(play->verdict, "No time: T is not after now, or is under half a tick away.");
    } else if (values[F_IN_GOAL] > 0) {
        APPEND(play->verdict, "The ball is in a goal.");
    } else if (play->recording.works && play->recording.was_searched) {
        APPEND(play->verdict, "At the edge of reach: the map says no, but a longer search found "
                              "this play, which works.");
    } else if (play->recording.works) {
        APPEND(play->verdict, "Not reached: the target is outside the arena.");
    } else if (isfinite(play->recording.touch_tick)) {
        APPEND(play->verdict,
               "Not reached: this is the nearest play. It touches the ball at %.2f s, but %s.",
               play->recording.touch_tick / TICK_RATE,
               roundf(values[F_T] * TICK_RATE) - play->recording.touch_tick > TOUCH_WINDOW
                   ? "that is too early"
                   : "cannot be counted on to do what `aim` asks");
    } else if (play->recording.ball_rows > 0) {
        APPEND(play->verdict,
               "Not reached: this is the nearest play, which does not touch the ball.");
    } else if (isfinite(play->recording.miss)) {
        APPEND(play->verdict, "Not reached: this is the nearest play, which misses by %.0f uu.",
               play->recording.miss);
    } else {
        APPEND(play->verdict, "Not reached: every play meets a post, or a wall that `moves` bars.");
    }
}

static const Kind a_flight = {
    "flight",
    {F_FEASIBLE, F_REASON, F_MISS, F_BOOST_COST, F_ARRIVAL_SPEED, XYZ(F_CONTACT_X), F_TOLERANCE},
    FLIGHT_WIDTH,
    describe_flight};
static const Kind a_play = {
    "play",
    {F_REACHABLE, F_SHOT, F_TAKE_OFF, F_BOOST_USED, XYZ(F_HIT_VX), XYZ(F_TARGET_X), F_TOLERANCE},
    RECORDING_WIDTH,
    describe_play};

static Status record(Problem *problem, const Config *config, rlreach_flight *flight, Error *error) {
    const Kind *kind = flight->kind;
    TRY(problem_from_cases(problem, config, 1, 0, NULL, NULL, NULL, error));
    problem->settings.recording = &flight->recording;
    bool wanted[FIELD_COUNT] = {
        [F_ON_GROUND] = true, [F_JUMPS] = true, [F_IN_GOAL] = true, [F_T] = true};
    for (size_t i = 0; kind->facts[i]; i++)
        wanted[kind->facts[i]] = true;

    float values[FIELD_COUNT], *table = flight->recording.table;
    TRY(evaluate_case(problem, wanted, values, error));
    for (size_t i = 0; kind->facts[i]; i++)
        flight->values[i] = values[kind->facts[i]];
    for (size_t row = 0; row < flight->recording.row_count; row++)
        memmove(table + row * kind->width, table + row * RECORDING_WIDTH,
                kind->width * sizeof *table);
    flight->verdict[0] = '\0';
    kind->describe(flight, values);
    flight->arena = config->arena;
    return RLREACH_OK;
}

static Status make_flight(const Config *config, const Kind *kind, rlreach_flight **flight,
                          Error *error) {
    *flight = NULL;
    if (!config_allows_model(config, MODEL_FLOWN))
        return REFUSE(error, config->origin,
                      "the model `%s` has no %s to show; leave `model` out, or give `flown`",
                      model_names[config->model], kind->noun);
    rlreach_flight *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);

    made->kind = kind;
    Config flown = *config;
    flown.model = MODEL_FLOWN;
    Problem problem;
    Status status = record(&problem, &flown, made, error);
    pool_free(&problem.pool);
    if (status == RLREACH_OK)
        *flight = made;
    else
        free(made);
    return status;
}

Status rlreach_fly(const Config *config, rlreach_flight **flight, Error *error) {
    return make_flight(config, &a_flight, flight, error);
}

Status rlreach_play(const Config *config, rlreach_flight **play, Error *error) {
    return make_flight(config, &a_play, play, error);
}

void rlreach_flight_free(rlreach_flight *flight) {
    free(flight);
}

const char *rlreach_play_column(size_t index) {
    static const char *const names[RECORDING_WIDTH] = {RECORDING_COLUMNS};
    return index < RECORDING_WIDTH ? names[index] : NULL;
}

const char *rlreach_flight_column(size_t index) {
    return index < FLIGHT_WIDTH ? rlreach_play_column(index) : NULL;
}

size_t rlreach_flight_rows(const rlreach_flight *flight) {
    return flight->recording.row_count;
}

const float *rlreach_flight_table(const rlreach_flight *flight) {
    return flight->recording.table;
}

size_t rlreach_flight_clear_rows(const rlreach_flight *flight) {
    return flight->recording.clear_rows;
}

const float *rlreach_play_ball(const rlreach_flight *play, size_t *rows, size_t *hit_tick) {
    *rows = play->recording.ball_rows;
    *hit_tick =
        isfinite(play->recording.touch_tick) ? (size_t)play->recording.touch_tick : SIZE_MAX;
    return play->recording.ball[0];
}

const char *rlreach_flight_fact(const rlreach_flight *flight, size_t index, double *value) {
    Field field = index < MOST_FACTS ? flight->kind->facts[index] : NO_FIELD;
    if (!field)
        return NULL;
    *value = flight->values[index];
    return field < FIRST_MAP ? input_of(field)->name : map_of(field)->name;
}

const char *rlreach_flight_verdict(const rlreach_flight *flight) {
    return flight->verdict;
}

const char *rlreach_flight_arena(const rlreach_flight *flight) {
    return arena_names[flight->arena];
}
