// Tries the roster's styles on each cell, in order, until one arrives or none is worth trying.
//
// Flights start a vector at a time on the runway, and stay there until their wheels are off. They
// then move one by one into the lanes of the sky, as the flights in those lanes end.
#include "model/search.h"

#include <string.h>

#define TICKS_BETWEEN_STOP_CHECKS 16384

// One cell's search so far.
typedef struct {
    size_t cell, style, best_style;
    float miss, boost_cost, arrival_speed; // of the nearest flight that kept off the arena
    float touch_shortfall;                 // the least of those that did not
    float tank;
} Job;

typedef struct {
    Flight flight;
    Job jobs[LANES];
} Fleet;

typedef struct {
    Fleet sky, runway;
    mask flying;            // the sky's lanes that are in use
    int next_ready, ready;  // the runway's lanes from `next_ready` up to `ready` await a place
    Job retries[3 * LANES]; // these go before new cells, so they cannot outnumber both fleets
    size_t retry_count, next_cell;
    const Batch *batch;
    Roster roster;
    Arena arena;
    uint8_t *chosen;
} Search;

static float input_at(const Batch *batch, int field, size_t cell) {
    return batch->in[field].values[cell & batch->in[field].index_mask];
}

static bool next_job(Search *search, Job *job) {
    if (search->retry_count > 0) {
        *job = search->retries[--search->retry_count];
        return true;
    }
    const Batch *batch = search->batch;
    while (search->next_cell < batch->count && batch->out[F_REASON][search->next_cell] != 0)
        search->next_cell++;
    if (search->next_cell == batch->count)
        return false;
    *job = (Job){search->next_cell++, 0, 0, INFINITY, INFINITY, INFINITY, INFINITY, 0};
    return true;
}

static void fill_runway(Search *search) {
    Fleet *runway = &search->runway;
    int count = 0;
    while (count < LANES && next_job(search, &runway->jobs[count]))
        count++;
    search->next_ready = 0;
    search->ready = count;
    if (count == 0)
        return;

    static const uint8_t fields[] = {FLIGHT_INPUTS, F_T_B};
    float inputs[sizeof fields][LANES];
    Batch gathered;
    for (size_t i = 0; i < sizeof fields; i++)
        gathered.in[fields[i]] = (Operand){inputs[i], 0};
    for (int lane = 0; lane < LANES; lane++) {
        const Job *job = &runway->jobs[lane < count ? lane : 0];
        for (size_t i = 0; i < sizeof fields; i++)
            inputs[i][lane] = input_at(search->batch, fields[i], job->cell);
        for (int i = 0; i < TRAIT_COUNT; i++)
            runway->flight.pilot.traits[i][lane] = search->roster.styles[job->style].traits[i];
        runway->flight.give_up[lane] = job->miss;
    }
    TakeOff take_off = start_flight(&runway->flight, (Cells){&gathered, 0}, &search->arena);
    for (int lane = 0; lane < count; lane++)
        runway->jobs[lane].tank = runway->flight.car.tank[lane];
    while (any_lane(taking_off(&runway->flight, &take_off)))
        take_off_tick(&runway->flight, &take_off, &search->arena);
}

static void write_verdict(const Search *search, const Job *job, bool arrived) {
    float *const *out = search->batch->out;
    out[F_REASON][job->cell] = arrived ? 0 : isinf(job->miss) ? REASON_ARENA : REASON_MISS;
    out[F_FEASIBLE][job->cell] = arrived;
    out[F_MISS][job->cell] = job->miss;
    out[F_BOOST_COST][job->cell] = job->boost_cost;
    out[F_ARRIVAL_SPEED][job->cell] = job->arrival_speed;
    if (search->chosen)
        search->chosen[job->cell] = (uint8_t)job->best_style;
}

static float lane_length(Vec vector, int lane) {
    return length(vector)[lane];
}

// Takes in the flight that has ended in this lane, and either settles its cell or tries again.
static void land(Search *search, const Fleet *fleet, int lane) {
    const Flight *flight = &fleet->flight;
    Job job = fleet->jobs[lane];
    if (flight->touched[lane]) {
        job.touch_shortfall = fminf(job.touch_shortfall, flight->shortfall[lane]);
    } else if (flight->tick[lane] >= flight->pilot.ticks[lane]) {
        float miss = lane_length(sub(flight->pilot.target, flight->car.position), lane);
        if (miss < job.miss) {
            job.miss = miss;
            job.best_style = job.style;
            job.boost_cost = job.tank - flight->car.tank[lane];
            job.arrival_speed = lane_length(flight->car.velocity, lane);
        }
    }

    float tolerance = flight->pilot.tolerance[lane];
    bool arrived = job.miss <= tolerance;
    float per_burn_second = flight->mutators.boost_accel[lane] * flight->pilot.ticks[lane] * TICK;
    while (!arrived && flight->tick[lane] > 0 && ++job.style < search->roster.count) {
        const Style *style = &search->roster.styles[job.style];
        if (job.miss - tolerance < style->after_miss * per_burn_second ||
            job.touch_shortfall - tolerance < style->after_touch * per_burn_second) {
            search->retries[search->retry_count++] = job;
            return;
        }
    }
    write_verdict(search, &job, arrived);
}

static void copy_lane(Fleet *to, int to_lane, const Fleet *from, int from_lane) {
    char *target = (char *)&to->flight + (size_t)to_lane * sizeof(float);
    const char *source = (const char *)&from->flight + (size_t)from_lane * sizeof(float);
    for (size_t offset = 0; offset < sizeof(Flight); offset += sizeof(wide))
        memcpy(target + offset, source + offset, sizeof(float));
    to->jobs[to_lane] = from->jobs[from_lane];
}

// False if there is nothing left to fly for now.
static bool refill(Search *search, int lane) {
    for (;;) {
        if (search->next_ready == search->ready)
            fill_runway(search);
        if (search->ready == 0)
            return false;
        int next = search->next_ready++;
        if (!flight_over(&search->runway.flight)[next]) {
            copy_lane(&search->sky, lane, &search->runway, next);
            return true;
        }
        land(search, &search->runway, next);
    }
}

static mask ended(const Flight *flight) {
    return flight_over(flight) | (flight->shortfall > flight->give_up);
}

// Flies until some lane's flight ends, and returns the ticks that took.
static int fly_sky(Search *search) {
    Flight *flight = &search->sky.flight;
    const Arena arena = search->arena;
    int ticks = 0;
    do {
        airborne_tick(flight, &arena, search->flying);
        ticks++;
    } while (!any_lane(search->flying & ended(flight)));
    return ticks;
}

void PER_ISA(search_flights)(const Batch *batch, Roster roster, uint8_t *chosen) {
    Search search = {.batch = batch, .roster = roster, .chosen = chosen};
    search.arena = arena_of(batch->settings->arena);
    for (int unchecked = 0;; unchecked += fly_sky(&search)) {
        mask over = search.flying & ended(&search.sky.flight);
        for (int lane = 0; lane < LANES; lane++)
            if (over[lane])
                land(&search, &search.sky, lane);
        mask flying = search.flying & ~over;
        for (int lane = 0; lane < LANES; lane++)
            if (!flying[lane] && refill(&search, lane))
                flying[lane] = -1;
        search.flying = flying;
        if (!any_lane(flying))
            return;
        if (unchecked >= TICKS_BETWEEN_STOP_CHECKS) {
            unchecked = 0;
            if (batch->should_stop(batch->context))
                return;
        }
    }
}
