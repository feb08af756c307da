// Tries the fitted pilots on each cell, in order, until one arrives or none is worth trying. After
// an arrival with a short burn, it still tries those that never burn.
//
// Flights start a vector at a time on the runway, and stay there until their wheels are off. They
// then move one by one into the lanes of the sky, as the flights in those lanes end.
#include "model/flown/flight_search.h"

#include <string.h>

// Lanes are refilled, and lost causes dropped, between legs. Every flight therefore meets the
// checks at the same ticks of its own, whatever flies beside it.
#define LEG_TICKS 8
#define LEGS_BETWEEN_STOP_CHECKS 1024

#define LONGEST_NEEDLESS_BURN 0.7f // s; no jump takes the place of a longer one

// A tick is one long chain of operations. With two vectors, the processor overlaps their chains.
#define SKY_FLEETS 2
#define FLIGHTS_PER_RETRY 2 // in the sky, at most, for the waiting retries to take off

// One cell's search so far.
typedef struct {
    size_t cell, style, best_style;
    float miss, boost_cost, arrival_speed; // of the nearest flight that kept off the arena
    float touch_shortfall;                 // the least of those that did not
    float first_tank;
} Job;

typedef struct {
    Flight flight;
    mask flying; // the lanes in use, in the sky
    Job jobs[LANES];
} Fleet;

typedef struct {
    Fleet sky[SKY_FLEETS], runway;
    int next_ready, ready; // the runway's lanes from `next_ready` up to `ready` await a place
    // These go before new cells, so they cannot outnumber the lanes.
    Job retries[(SKY_FLEETS + 1) * LANES];
    size_t retry_count, next_cell;
    const Batch *batch;
    PilotList pilots;
    World world;
    size_t last_style;
} FlightSearch;

// A jump to spare must not cost a flight that works without it. So for a car that has one in the
// air the list goes round again, with styles that never make it.
static PilotParameters nth_style(PilotList pilots, size_t n) {
    PilotParameters style = pilots.styles[n % pilots.count];
    if (n >= pilots.count) {
        style.traits[AIR_JUMP_BAR] = NEVER;
        style.lean[LEAN_DARING] = 0;
    }
    return style;
}

static size_t style_count(const FlightSearch *search, size_t cell) {
    const Batch *batch = search->batch;
    bool spare = get_one(batch, F_ON_GROUND, cell) == 0 && get_one(batch, F_JUMPS, cell) > 0;
    return search->pilots.count * (spare && search->pilots.count > 1 ? 2 : 1);
}

static bool next_job(FlightSearch *search, Job *job) {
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

// Starts a flight for each of the runway's jobs.
static void line_up(FlightSearch *search, TakeOff *take_off) {
    Flight *flight = &search->runway.flight;
    const Job *jobs = search->runway.jobs;
    static const FieldId fields[] = {FLIGHT_INPUTS, F_T_B};
    size_t chosen[LANES];
    for (int lane = 0; lane < LANES; lane++)
        chosen[lane] = jobs[lane].cell;
    Gathered gathered;
    Cells cells = gather(&gathered, search->batch, fields, sizeof fields / sizeof *fields, chosen);
    start_flight(flight, take_off, cells, &search->world);
    for (int lane = 0; lane < LANES; lane++) {
        PilotParameters style = nth_style(search->pilots, jobs[lane].style);
        set_style(flight, lane, &style);
        // Until a flight has kept clear to the end, there is no miss to report.
        flight->give_up[lane] = isinf(jobs[lane].miss) ? INFINITY : flight->tolerance[lane];
        search->runway.jobs[lane].first_tank = flight->car.tank[lane];
    }
}

static void fill_runway(FlightSearch *search) {
    Fleet *runway = &search->runway;
    search->next_ready = search->ready = 0;
    while (search->ready < LANES && next_job(search, &runway->jobs[search->ready]))
        search->ready++;
    if (search->ready == 0)
        return;
    for (int lane = search->ready; lane < LANES; lane++)
        runway->jobs[lane] = runway->jobs[0];
    TakeOff take_off;
    line_up(search, &take_off);
    while (any_lane(taking_off(&runway->flight, &take_off)))
        take_off_tick(&runway->flight, &take_off, &search->world);
}

static void write_verdict(FlightSearch *search, const Job *job, bool arrived) {
    float *const *out = search->batch->out;
    int failure = isinf(job->miss) ? REASON_ARENA : REASON_MISS;
    out[F_REASON][job->cell] = arrived ? 0 : (float)failure;
    out[F_FEASIBLE][job->cell] = arrived;
    out[F_MISS][job->cell] = job->miss;
    out[F_BOOST_COST][job->cell] = job->boost_cost;
    out[F_ARRIVAL_SPEED][job->cell] = job->arrival_speed;
    search->last_style = job->best_style;
}

// Moves the job on to the next style that is worth trying, if there is one.
static bool choose_next_style(const FlightSearch *search, Job *job, bool arrived,
                              const Flight *flight, int lane) {
    float tolerance = flight->tolerance[lane], time = flight->pilot.ticks[lane] * TICK;
    float uu_per_burn_second = flight->mutators.boost_accel[lane] * time;
    float burnt = job->boost_cost / fmaxf(flight->mutators.boost_drain[lane], TINY);
    if (arrived && (burnt == 0 || burnt > LONGEST_NEEDLESS_BURN))
        return false;
    for (size_t count = style_count(search, job->cell); ++job->style < count;) {
        const PilotParameters *style = &search->pilots.styles[job->style % search->pilots.count];
        bool dry = style->traits[BURN_BAR] >= NEVER;
        float after_miss = style->after_miss - (dry ? burnt : 0);
        bool near = job->miss - tolerance < after_miss * uu_per_burn_second ||
                    (!arrived &&
                     job->touch_shortfall - tolerance < style->after_touch * uu_per_burn_second);
        if (near && (dry || !arrived) && time >= style->least_time)
            return true;
    }
    return false;
}

// Takes in the flight that has ended in this lane, and either settles its cell or tries again.
static void land(FlightSearch *search, const Fleet *fleet, int lane) {
    const Flight *flight = &fleet->flight;
    Job job = fleet->jobs[lane];
    float miss = shortfall(flight)[lane], allowed = allowed_miss(flight)[lane];
    if (flight->touched[lane]) {
        job.touch_shortfall = fminf(job.touch_shortfall, miss);
    } else if (flight->tick[lane] == flight->pilot.ticks[lane] &&
               (miss < job.miss || miss <= allowed)) {
        job.miss = miss;
        job.best_style = job.style;
        job.boost_cost = job.first_tank - flight->car.tank[lane];
        job.arrival_speed = length(flight->car.velocity)[lane];
    }

    bool arrived = job.miss <= allowed, left_start = flight->tick[lane] > 0;
    if (left_start && choose_next_style(search, &job, arrived, flight, lane))
        search->retries[search->retry_count++] = job;
    else
        write_verdict(search, &job, arrived);
}

static void copy_lane(Fleet *to, int to_lane, const Fleet *from, int from_lane) {
    char *target = (char *)&to->flight + (size_t)to_lane * sizeof(float);
    const char *source = (const char *)&from->flight + (size_t)from_lane * sizeof(float);
    for (size_t offset = 0; offset < sizeof(Flight); offset += sizeof(wide))
        memcpy(target + offset, source + offset, sizeof(float));
    to->jobs[to_lane] = from->jobs[from_lane];
}

// A take-off costs as much for one flight as for a whole vector. So once the cells have run out,
// retries wait for each other while the sky is busy.
static bool worth_a_take_off(const FlightSearch *search) {
    if (search->next_cell < search->batch->count)
        return true;
    size_t flying = 0;
    for (int i = 0; i < SKY_FLEETS; i++)
        for (int lane = 0; lane < LANES; lane++)
            flying += search->sky[i].flying[lane] != 0;
    return search->retry_count * FLIGHTS_PER_RETRY >= flying;
}

// False if there is nothing left to fly for now.
static bool refill_lane(FlightSearch *search, Fleet *fleet, int lane) {
    for (;;) {
        if (search->next_ready == search->ready && worth_a_take_off(search))
            fill_runway(search);
        if (search->next_ready == search->ready)
            return false;
        int next = search->next_ready++;
        if (!flight_over(&search->runway.flight)[next]) {
            copy_lane(fleet, lane, &search->runway, next);
            return true;
        }
        land(search, &search->runway, next);
    }
}

// Lists the sky's fleets that have a flight, and returns how many do. The first are filled first,
// so that the last few flights of a batch gather in one.
static int refill(FlightSearch *search, Fleet *busy[SKY_FLEETS]) {
    int count = 0;
    bool more = true;
    for (Fleet *fleet = search->sky; fleet < search->sky + SKY_FLEETS; fleet++) {
        for (int lane = 0; more && lane < LANES && any_lane(~fleet->flying); lane++)
            if (!fleet->flying[lane]) {
                more = refill_lane(search, fleet, lane);
                fleet->flying[lane] = more ? -1 : 0;
            }
        if (any_lane(fleet->flying))
            busy[count++] = fleet;
    }
    return count;
}

INLINE void land_where(FlightSearch *search, Fleet *fleet, mask ended) {
    ended &= fleet->flying;
    if (!any_lane(ended))
        return;
    for (int lane = 0; lane < LANES; lane++)
        if (ended[lane])
            land(search, fleet, lane);
    fleet->flying &= ~ended;
}

static void fly_leg(FlightSearch *search, Fleet *const fleets[], int count) {
    const World world = search->world;
    for (int tick = 0; tick < LEG_TICKS; tick++) {
        Controls controls[SKY_FLEETS];
        for (int i = 0; i < count; i++)
            controls[i] = airborne_controls(&fleets[i]->flight, &world);
        for (int i = 0; i < count; i++) {
            airborne_tick(&fleets[i]->flight, &controls[i], &world, fleets[i]->flying);
            land_where(search, fleets[i], flight_over(&fleets[i]->flight));
        }
    }
    for (int i = 0; i < count; i++)
        land_where(search, fleets[i], shortfall(&fleets[i]->flight) > fleets[i]->flight.give_up);
}

PilotParameters PER_ISA(search_flights)(const Batch *batch, PilotList pilots) {
    FlightSearch search = {.batch = batch, .pilots = pilots, .world = world_of(batch->settings)};
    Fleet *busy[SKY_FLEETS];
    for (int count, legs = 0; (count = refill(&search, busy)) > 0;) {
        fly_leg(&search, busy, count);
        legs = (legs + 1) % LEGS_BETWEEN_STOP_CHECKS;
        if (legs == 0 && batch->should_stop(batch->context))
            break;
    }
    return nth_style(pilots, search.last_style);
}
