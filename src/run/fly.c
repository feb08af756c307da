// One case of the `flown` model, evaluated like any other, with its flight recorded.
#include <math.h>
#include <stdlib.h>

#include "model/flown/recording.h"
#include "run/cases.h"
#include "run/one_case.h"

// What rlreach_flight_fact reports.
static const Field reported[] = {F_FEASIBLE,      F_REASON,         F_MISS,     F_BOOST_COST,
                                 F_ARRIVAL_SPEED, XYZ(F_CONTACT_X), F_TOLERANCE};

struct rlreach_flight {
    ArenaKind arena;
    float values[COUNT_OF(reported)];
    char verdict[256];
    Recording recording;
};

static void describe_verdict(rlreach_flight *flight, const float values[]) {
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

static Status record(Problem *problem, const Config *config, rlreach_flight *flight, Error *error) {
    TRY(problem_from_cases(problem, config, 1, 0, NULL, NULL, NULL, error));
    problem->settings.recording = &flight->recording;
    bool wanted[FIELD_COUNT] = {[F_ON_GROUND] = true, [F_JUMPS] = true};
    for (size_t i = 0; i < COUNT_OF(reported); i++)
        wanted[reported[i]] = true;

    float values[FIELD_COUNT];
    TRY(evaluate_case(problem, wanted, values, error));
    for (size_t i = 0; i < COUNT_OF(reported); i++)
        flight->values[i] = values[reported[i]];
    flight->verdict[0] = '\0';
    describe_verdict(flight, values);
    flight->arena = config->arena;
    return RLREACH_OK;
}

Status rlreach_fly(const Config *config, rlreach_flight **flight, Error *error) {
    *flight = NULL;
    if (!config_allows_model(config, MODEL_FLOWN))
        return REFUSE(error, config->origin,
                      "the model `%s` has no flight to show; leave `model` out, or give `flown`",
                      model_names[config->model]);
    rlreach_flight *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY(error);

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

void rlreach_flight_free(rlreach_flight *flight) {
    free(flight);
}

const char *rlreach_flight_column(size_t index) {
    static const char *const names[RECORDING_WIDTH] = {RECORDING_COLUMNS};
    return index < RECORDING_WIDTH ? names[index] : NULL;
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

const char *rlreach_flight_fact(const rlreach_flight *flight, size_t index, double *value) {
    if (index >= COUNT_OF(reported))
        return NULL;
    *value = flight->values[index];
    return reported[index] < FIRST_MAP ? input_of(reported[index])->name
                                       : map_of(reported[index])->name;
}

const char *rlreach_flight_verdict(const rlreach_flight *flight) {
    return flight->verdict;
}

const char *rlreach_flight_arena(const rlreach_flight *flight) {
    return arena_names[flight->arena];
}
