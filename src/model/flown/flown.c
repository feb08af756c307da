// The `flown` model: every aerial that might work is flown, tick by tick.
#include "model/flown/fitted_pilots.h"
#include "model/flown/flight_search.h"
#include "model/flown/reach_bound.h"

// Settles the cells that need no flight, and leaves the rest with a `reason` of 0.
static void screen(const Batch *batch) {
    const Arena arena = arena_of(batch->settings->arena);
    EACH_VECTOR (cells, batch) {
        Flight flight;
        prepare_flight(&flight, cells);
        mask late = (flight.pilot.ticks == 0) | (get(cells, F_T_B) >= get(cells, F_T));
        mask outside = get(cells, F_IN_GOAL) > 0;
        if (arena.bounded)
            outside |= arena_clearance(&arena, flight.target) < 0;
        mask too_far =
            beyond_reach_bound(&flight, get(cells, F_ON_GROUND) > 0, get(cells, F_JUMPS));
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
    const PilotParameters *style =
        PER_ISA(search_flights)(batch, (PilotList){fitted_pilots, PILOT_COUNT});
    if (batch->settings->recording)
        PER_ISA(record_flight)(batch, style, batch->settings->recording);
}

static void verdict_from_now(const Batch *batch) {
    static const float zeros[MAX_LANES];
    Batch from_now = *batch;
    from_now.in[F_T_B] = (Operand){zeros, 0};
    verdict(&from_now);
}

static void zero_t_b(const Batch *batch) {
    EACH_VECTOR (cells, batch)
        put(cells, F_T_B, splat(0));
}

#define VERDICT F_REASON, F_FEASIBLE, F_MISS, F_BOOST_COST, F_ARRIVAL_SPEED

static const Stage stages[] = {
    {verdict, WHEN_T_B_GIVEN, {FLIGHT_INPUTS, F_T_B}, {VERDICT}, .slow = true},
    {verdict_from_now, WHEN_T_B_AUTO, {FLIGHT_INPUTS}, {VERDICT}, .slow = true},
    {zero_t_b, WHEN_T_B_AUTO, {NO_FIELD}, {F_T_B}},
};
const StageList PER_ISA(flown_stages) = STAGE_LIST(stages);
