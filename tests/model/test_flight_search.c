// The search and the bound from inside: lanes, skipped cells and stopping.
#include <string.h>

#include "model/flown/fitted_pilots.h"
#include "model/flown/flight_search.h"
#include "model/flown/reach_bound.h"
#include "support/random.h"
#include "support/sweeps.h"

#define CELLS 1024

static float fields[F_PRIVATE][CELLS + MAX_LANES];
static const Field verdict[] = {F_REASON, F_FEASIBLE, F_MISS, F_BOOST_COST, F_ARRIVAL_SPEED};

static bool count_calls(void *calls) {
    return --*(int *)calls == 0;
}

static Batch batch_from(size_t first, size_t count, const Settings *settings, int *calls) {
    Batch batch = {count, settings, count_calls, calls};
    for (int field = 0; field < F_PRIVATE; field++) {
        batch.in[field] = (Operand){fields[field] + first, SIZE_MAX};
        batch.out[field] = fields[field] + first;
    }
    memset(fields[F_REASON] + first, 0, count * sizeof(float));
    return batch;
}

static void draw(uint64_t *seed, size_t cell, int field, double low, double high) {
    fields[field][cell] = (float)uniform(seed, low, high);
}

// Cars up to top speed under any mutator, with targets around the edge of their reach.
static void draw_cell(uint64_t *seed, size_t cell) {
    bool grounded = below(seed, 2);
    double yaw = uniform(seed, -3, 3), pitch = grounded ? 0 : uniform(seed, -1.5, 1.5);
    double course = yaw + (below(seed, 2) ? 0 : uniform(seed, -3, 3));
    double speed = below(seed, 3) ? uniform(seed, 0, 2300) : 2300, time = uniform(seed, 0.05, 2.5);
    const double nose[] = {cos(pitch) * cos(yaw), cos(pitch) * sin(yaw), sin(pitch)};
    const double roof[] = {-sin(pitch) * cos(yaw), -sin(pitch) * sin(yaw), cos(pitch)};
    const double heading[] = {cos(pitch) * cos(course), cos(pitch) * sin(course), sin(pitch)};
    fields[F_T][cell] = (float)time;
    fields[F_ON_GROUND][cell] = grounded;
    fields[F_JUMP_TIME_LEFT][cell] = 1.25f;
    fields[F_JUMPS][cell] = (float)below(seed, 3);
    fields[F_T_B][cell] = below(seed, 2) ? 0 : (float)uniform(seed, 0, time);
    fields[F_BOOST][cell] = below(seed, 3) ? (float)uniform(seed, 0, 60) : 0;
    fields[F_BOOST_DRAIN][cell] = below(seed, 5) ? 100.0f / 3 : 0;
    draw(seed, cell, F_GRAVITY, -1500, 300);
    draw(seed, cell, F_BOOST_ACCEL, 500, 2500);
    draw(seed, cell, F_TOLERANCE, 0, 100);
    draw(seed, cell, F_CAR_WZ, -2, 2);
    double reach = uniform(seed, 0, 1) * (500 * time + 700 * time * time);
    for (int axis = 0; axis < 3; axis++) {
        double start = axis < 2 ? uniform(seed, -2500, 2500) : grounded ? RESTING_HEIGHT : 900;
        double fall = axis < 2 ? 0 : fields[F_GRAVITY][cell] * time * time / 2;
        double coast = start + speed * heading[axis] * time + fall;
        fields[F_CAR_X + axis][cell] = (float)start;
        fields[F_CAR_VX + axis][cell] = (float)(speed * heading[axis]);
        fields[F_NOSE_X + axis][cell] = (float)nose[axis];
        fields[F_ROOF_X + axis][cell] = (float)roof[axis];
        draw(seed, cell, F_CONTACT_X + axis, coast - reach, coast + reach);
    }
}

static void search_random_cells(uint64_t seed, const Settings *settings, int *calls) {
    for (size_t cell = 0; cell < CELLS; cell++)
        draw_cell(&seed, cell);
    Batch batch = batch_from(0, CELLS, settings, calls);
    PER_ISA(search_flights)(&batch, (PilotList){fitted_pilots, PILOT_COUNT});
}

// Any flight's end is a target that can be reached exactly, and a miss ends at the edge of reach.
static void the_bound_never_rules_out_where_a_flight_ends(void **state) {
    (void)state;
    const Settings settings = {ARENA_NONE};
    const World world = world_of(&settings);
    int ruled_out = 0, calls = 0;
    uint64_t seed = 1;
    for (int round = 0; round < 4; round++) {
        for (size_t cell = 0; cell < CELLS; cell++)
            draw_cell(&seed, cell);
        Batch batch = batch_from(0, CELLS, &settings, &calls);
        EACH_VECTOR (cells, &batch) {
            Flight flight;
            TakeOff take_off;
            start_flight(&flight, &take_off, cells, &world);
            Flight start = flight;
            mask grounded = get(cells, F_ON_GROUND) > 0;
            ruled_out -= beyond_reach_bound(&start, grounded, get(cells, F_JUMPS), (mask){0})[0];
            const PilotParameters *style = &fitted_pilots[below(&seed, PILOT_COUNT)];
            for (int lane = 0; lane < LANES; lane++)
                set_style(&flight, lane, style);
            while (any_lane(taking_off(&flight, &take_off)))
                take_off_tick(&flight, &take_off, &world);
            start.target = flight.car.position;
            for (mask flying; any_lane(flying = ~flight_over(&flight));) {
                Controls controls = airborne_controls(&flight, &world);
                airborne_tick(&flight, &controls, &world, flying);
                start.target = vec_pick(flying, flight.car.position, start.target);
            }
            start.tolerance = splat(0);
            assert_false(
                any_lane(~flight.touched &
                         beyond_reach_bound(&start, grounded, get(cells, F_JUMPS), (mask){0})));
        }
    }
    assert_true(ruled_out > 50);
}

static void a_cell_ignores_its_neighbours(void **state) {
    (void)state;
    const Settings settings = {ARENA_SOCCAR};
    int calls = 0, arrived = 0;
    search_random_cells(2, &settings, &calls);
    for (size_t cell = 0; cell < CELLS; cell += 3) {
        float together[COUNT_OF(verdict)];
        for (size_t i = 0; i < COUNT_OF(verdict); i++)
            together[i] = fields[verdict[i]][cell];
        Batch alone = batch_from(cell, 1, &settings, &calls);
        PER_ISA(search_flights)(&alone, (PilotList){fitted_pilots, PILOT_COUNT});
        for (size_t i = 0; i < COUNT_OF(verdict); i++)
            assert_true(together[i] == fields[verdict[i]][cell]);
        arrived += fields[F_FEASIBLE][cell] > 0;
    }
    assert_in_range(arrived, 30, CELLS / 3 - 30);
}

static void a_search_stops_when_asked(void **state) {
    (void)state;
    const Settings settings = {ARENA_NONE};
    fields[F_MISS][CELLS - 1] = -1;
    int calls = 1;
    search_random_cells(3, &settings, &calls);
    assert_int_equal(calls, 0);
    assert_true(fields[F_MISS][CELLS - 1] == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bound_never_rules_out_where_a_flight_ends),
        cmocka_unit_test(a_cell_ignores_its_neighbours),
        cmocka_unit_test(a_search_stops_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
