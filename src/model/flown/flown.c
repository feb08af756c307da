// The `flown` model: every aerial that might work is flown, tick by tick.
#include "model/flown/fitted_pilots.h"
#include "model/flown/flight_search.h"
#include "model/flown/reach_bound.h"
#include "model/flown/record.h"

INLINE mask is_unusual(const Start *start, const Arena *arena) {
    const Car *car = &start->car;
    mask by_ramp = (room_from_ramps(arena, car->position) < CAR_REACH) &
                   within(arena, car->position, splat(CAR_REACH));
    return by_ramp | (start->delay > 0) | (car->hold_ticks > 0) | (car->dodge_ticks > 0) |
           must_burn(car);
}

// Settles the cells that need no flight, and leaves the rest with a `reason` of 0.
static void screen(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Flight flight;
        Start start;
        read_start(&start, cells);
        prepare_flight(&flight, &start, cells);
        mask late = (flight.pilot.ticks == 0) | (get(cells, F_T_B) >= get(cells, F_T));
        mask outside = get(cells, F_IN_GOAL) > 0;
        if (arena.bounded)
            outside |= within(&arena, flight.target, splat(0)) |
                       within(&arena, start.car.position, splat(0));
        mask too_far = beyond_reach_bound(&flight, get(cells, F_ON_GROUND) > 0, get(cells, F_JUMPS),
                                          is_unusual(&start, &arena));
        put(cells, F_REASON,
            reason_if(late, REASON_TIME) + reason_if(outside, REASON_ARENA) +
                reason_if(too_far & ~late & ~outside, REASON_MISS));
        put(cells, F_FEASIBLE, splat(0));
        put(cells, F_MISS, splat(INFINITY));
        put(cells, F_BOOST_COST, splat(INFINITY));
        put(cells, F_ARRIVAL_SPEED, splat(INFINITY));
    }
}

static void verdict(const Batch *batch) {
    screen(batch);
    // The simple pilot reads no style, so a second try would be the same flight.
    size_t tries = batch->settings->pilot == PILOT_SIMPLE ? 1 : PILOT_COUNT;
    PilotParameters style = PER_ISA(search_flights)(batch, (PilotList){fitted_pilots, tries});
    if (batch->settings->recording)
        PER_ISA(record_flight)(batch, &style, batch->settings->recording);
}

static void verdict_from_now(const Batch *batch) {
    static const float zeros[MAX_LANES];
    Batch from_now = *batch;
    from_now.in[F_T_B] = (Operand){zeros, 0};
    verdict(&from_now);
}

static void best_verdict_from_now(const Batch *batch) {
    Settings settings = *batch->settings;
    settings.pilot = PILOT_BEST;
    Batch best = *batch;
    best.settings = &settings;
    verdict_from_now(&best);
}

static void zero_t_b(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_T_B, splat(0));
}

#define VERDICT F_REASON, F_FEASIBLE, F_MISS, F_BOOST_COST, F_ARRIVAL_SPEED

// Plays start from the best flight that may burn at once, so `t_b` and `pilot` come in after them.
static const Stage prompt_stages[] = {
    {best_verdict_from_now, 0, {FLIGHT_INPUTS}, {VERDICT}, .slow = true},
};
const StageList PER_ISA(prompt_flight_stages) = STAGE_LIST(prompt_stages);

static const Stage stages[] = {
    {verdict, WHEN_T_B_GIVEN, {FLIGHT_INPUTS, F_T_B}, {VERDICT}, .slow = true},
    {verdict_from_now, WHEN_T_B_AUTO | WHEN_PILOT_SIMPLE, {FLIGHT_INPUTS}, {VERDICT}, .slow = true},
    {zero_t_b, WHEN_T_B_AUTO, {NO_FIELD}, {F_T_B}},
};
const StageList PER_ISA(flown_stages) = STAGE_LIST(stages);
