// The car's physics against RocketSim's own traces, and its hull against the arena.
#include <stdio.h>
#include <stdlib.h>

#include "model/world/hull.h"
#include "model/world/step.h"
#include "support/data_rows.h"
#include "support/random.h"
#include "support/sweeps.h"

#define TRACES 12
#define MOST_DRIFT 0.1f // uu

// The columns of flight_traces.csv.
enum {
    TRACE,
    STEP,
    THROTTLE,
    PITCH,
    YAW,
    ROLL,
    JUMP,
    BOOST,
    X,
    VX = 11,
    FX = 14,
    UX = 17,
    WX = 20,
    TANK = 23,
    WIDTH
};

typedef struct {
    Car car;
    int traces;
    float drifts[2]; // the largest from the air, and from the floor
    bool from_floor;
} Replay;

static Vec vec_at(const float values[], int first) {
    return vec_splat(values[first], values[first + 1], values[first + 2]);
}

static void begin_trace(Replay *replay, const float values[]) {
    Vec nose = vec_at(values, FX), roof = vec_at(values, UX);
    Axes axes = {nose, cross(roof, nose), roof};
    replay->car = (Car){.position = vec_at(values, X),
                        .velocity = vec_at(values, VX),
                        .axes = axes,
                        .spin = to_body(&axes, vec_at(values, WX)),
                        .tank = splat(values[TANK]),
                        .second_jump_ticks = splat(NO_DEADLINE),
                        .tyres.steering.cos = splat(1)};
    replay->from_floor = values[X + 2] < RESTING_HEIGHT + 1;
    replay->traces++;
}

static Status replay_row(void *context, const Row *row, Error *error) {
    (void)error;
    Replay *replay = context;
    if (row->line == 1)
        return RLREACH_OK;
    float values[WIDTH];
    for (size_t i = 0; i < WIDTH; i++)
        values[i] = strtof(row->cells[i], NULL);
    if (values[STEP] == 0)
        begin_trace(replay, values);

    Car *car = &replay->car;
    float *drift = &replay->drifts[replay->from_floor];
    *drift = fmaxf(*drift, length(sub(car->position, vec_at(values, X)))[0]);
    assert_float_equal(car->tank[0], values[TANK], 1e-3);
    assert_true(length(sub(car->axes.roof, vec_at(values, UX)))[0] < 1e-3f);

    const Mutators standard = {splat(-650), splat(3175.0f / 3), splat(100.0f / 3)};
    const World world = {arena_of(ARENA_NONE), body_of(BODY_OCTANE)};
    Controls controls = {splat(values[THROTTLE]), splat(0),
                         splat(values[PITCH]),    splat(values[YAW]),
                         splat(values[ROLL]),     splat(values[JUMP]) > 0,
                         splat(values[BOOST]) > 0};
    // The traces have a floor only to take off from.
    Footing footing;
    PER_ISA(feel_surfaces)
    (&footing, car, &world, splat(values[STEP]) > 8 * (float)replay->from_floor);
    car_tick(car, &controls, &footing, &standard, &world.body);
    return RLREACH_OK;
}

static void traces_replay(void **state) {
    (void)state;
    Replay replay = {0};
    read_data_rows("tests/data/flight_traces.csv", replay_row, &replay);
    print_message("Largest drift: %.4f uu from the air, %.4f from the floor\n",
                  (double)replay.drifts[0], (double)replay.drifts[1]);
    assert_int_equal(replay.traces, TRACES);
    assert_true(replay.drifts[0] < MOST_DRIFT && replay.drifts[1] < MOST_DRIFT);
}

static Car level_car(float x, float y, float z) {
    return (Car){.position = vec_splat(x, y, z),
                 .axes = {vec_splat(1, 0, 0), vec_splat(0, 1, 0), vec_splat(0, 0, 1)}};
}

static void axes_stay_square_through_a_minute_of_spin(void **state) {
    (void)state;
    Axes axes = level_car(0, 0, 0).axes;
    for (int tick = 0; tick < 60 * 120; tick++)
        axes = turned(&axes, vec_splat(3, -4, 2));
    assert_float_equal(length(axes.nose)[0], 1, 1e-4);
    assert_true(length(sub(cross(axes.roof, axes.nose), axes.right))[0] < 1e-4f);
}

static void the_hull_meets_ramps_posts_and_the_crossbar(void **state) {
    (void)state;
    const struct {
        ArenaKind arena;
        float x, y, z;
        bool clear;
    } places[] = {
        {ARENA_SOCCAR, 0, 0, 30, true},         {ARENA_SOCCAR, 0, 0, 28, false},      // wheels
        {ARENA_SOCCAR, 0, 0, 2000, true},       {ARENA_SOCCAR, 0, 0, 2008, false},    // roof
        {ARENA_SOCCAR, 4015, 0, 900, true},     {ARENA_SOCCAR, 4025, 0, 900, false},  // nose
        {ARENA_SOCCAR, 4000, 0, 60, false},     {ARENA_SOCCAR, 3950, 0, 1900, false}, // ramps
        {ARENA_SOCCAR, 3500, 4500, 900, false},                                       // corner
        {ARENA_SOCCAR, 0, 5120, 300, true},     {ARENA_SOCCAR, 0, -5600, 300, true},  // goals
        {ARENA_SOCCAR, 0, 5120, 630, false},    {ARENA_SOCCAR, 860, 5120, 300, false},
        {ARENA_HOOPS, 2800, 0, 900, true},      {ARENA_HOOPS, 2950, 0, 900, false},
        {ARENA_HOOPS, 0, 3600, 300, false},     {ARENA_HOOPS, 0, 0, 1800, false},
    };
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        World world = {arena_of(places[i].arena), body_of(BODY_OCTANE)};
        Car car = level_car(places[i].x, places[i].y, places[i].z);
        if ((hull_clearance(&world, &car)[0] > 0) != places[i].clear)
            fail_msg("place %zu", i);
    }
}

// Flights skip the full test wherever free_room says that only the floor can matter.
static void the_quick_tests_agree_with_the_full_one(void **state) {
    (void)state;
    const World world = {arena_of(ARENA_SOCCAR), body_of(BODY_OCTANE)};
    uint64_t seed = 5;
    int by_floor = 0;
    Car car = level_car(0, 0, 0);
    for (int i = 0; i < 50000; i++) {
        car.axes = turned(&car.axes, vec_splat(5, (float)uniform(&seed, -5, 5), 3));
        car.position =
            vec_splat((float)uniform(&seed, -4200, 4200), (float)uniform(&seed, -5200, 5200),
                      (float)uniform(&seed, 0, i % 2 ? 2044 : 100));
        if (free_room(&world.arena, car.position)[0] < 0)
            continue;
        float full = hull_clearance(&world, &car)[0], quick = floor_clearance(&car, &world.body)[0];
        assert_true(fabsf(fminf(full, 1) - fminf(quick, 1)) < 0.01f || (full < 0 && quick < 0));
        by_floor += quick < 0;
    }
    assert_true(by_floor > 1000);
}

// Each is the greatest height at which RocketSim finds that body's roof touching the floor.
static void each_box_touches_where_the_simulator_has_it(void **state) {
    (void)state;
    const float heights[BODY_COUNT] = {42.048f, 34.29f, 29.533f, 29.731f, 41.002f, 45.601f};
    for (BodyKind kind = 0; kind < BODY_COUNT; kind++)
        for (int side = -1; side <= 1; side += 2) {
            const World world = {arena_of(ARENA_SOCCAR), body_of(kind)};
            Car car = level_car(0, 0, heights[kind] + 0.005f * (float)side);
            car.axes.right.y = car.axes.roof.z = splat(-1);
            Footing footing;
            PER_ISA(feel_surfaces)(&footing, &car, &world, (mask){0});
            assert_int_equal(any_lane(footing.scraping), side < 0);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(traces_replay),
        cmocka_unit_test(axes_stay_square_through_a_minute_of_spin),
        cmocka_unit_test(the_hull_meets_ramps_posts_and_the_crossbar),
        cmocka_unit_test(each_box_touches_where_the_simulator_has_it),
        cmocka_unit_test(the_quick_tests_agree_with_the_full_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
