// Whatever the shape, threads or instruction set, a sweep's cell holds what `solve` gives for it.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/random.h"
#include "support/random_sweeps.h"
#include "support/sweeps.h"
#include "support/system.h"

#define MAPS                                                                                       \
    "maps: [feasible, reason, boost_cost, required_speed, turn_time, contact_y, drivable]\n"
#define SUMMARIES                                                                                  \
    "summaries: {cost: {mean: boost_cost, where: feasible, over: [T, t_b, target_z]},"             \
    " ways: {count: feasible, over: [t_b]}, first: {min: T, where: feasible, over: [T, t_b]}}\n"

static bool same_value(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static void compare_cell_with_solve(const Swept *swept, Config *config, size_t cell) {
    const char *names[INPUT_COUNT];
    double numbers[INPUT_COUNT];
    const double *values[INPUT_COUNT];
    size_t strides[INPUT_COUNT], count = 0;
    bool lacks_value = false;
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++) {
        const Source *source = &swept->plan->problem.inputs[field];
        if (!source->given)
            continue;
        names[count] = source->info->name;
        numbers[count] = at_cell(swept, variable_named(swept, names[count]), cell);
        lacks_value |= isnan(numbers[count]);
        values[count] = &numbers[count];
        strides[count++] = 1;
    }
    union {
        float number;
        uint8_t code;
    } results[MAP_COUNT];
    void *maps[MAP_COUNT];
    for (size_t i = 0; i < MAP_COUNT; i++)
        maps[i] = &results[i];
    assert_int_equal(rlreach_solve(config, 1, count, names, values, strides, maps, NULL, NULL),
                     RLREACH_OK);

    rlreach_type type;
    const char *name;
    for (size_t i = 0; (name = rlreach_config_map(config, i, &type)); i++) {
        size_t variable = variable_named(swept, name);
        double solved = type == RLREACH_FLOAT ? results[i].number : (float)results[i].code;
        // A map without the table's axis does not see that a row lacks a value.
        bool sees_table = rlreach_variable_axes(swept->plan, variable) & 1;
        if ((sees_table || !lacks_value) && !same_value(at_cell(swept, variable, cell), solved))
            fail_msg("%s is %g at cell %zu, but solve gives %g", name,
                     at_cell(swept, variable, cell), cell, solved);
    }
}

static void cells_agree_with_solve(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 60; round++) {
        Model model = round % 10 == 0 ? MODEL_FLOWN : round % 3 == 0 ? MODEL_GAME : MODEL_IDEAL;
        RandomSweep sweep = random_sweep(&seed, model_names[model],
                                         model == MODEL_FLOWN  ? 500
                                         : model == MODEL_GAME ? 1e5
                                                               : 3e5);
        APPEND(sweep.text, MAPS);
        Swept swept = sweep_text(sweep.text, 0);
        Config config = *swept.config;
        config.table_count = 0;
        size_t cells = rlreach_plan_cells(swept.plan);
        for (int sample = 0; sample < (model == MODEL_FLOWN ? 12 : 60); sample++)
            compare_cell_with_solve(&swept, &config,
                                    sample ? (size_t)below(&seed, (int)cells) : cells - 1);
        swept_free(&swept);
    }
}

// `feasible` comes from counting along the t_b axis where it can, and `reason` never does.
static void flags_and_shares_agree_with_every_reason(void **state) {
    (void)state;
    uint64_t seed = 4;
    int by_intervals = 0;
    for (int round = 0; round < 60; round++) {
        RandomSweep sweep = random_sweep(&seed, "ideal", 1e5);
        APPEND(sweep.text, "maps: [feasible, reason]");
        Swept swept = sweep_text(sweep.text, 0);
        by_intervals += swept.plan->passes[0]->interval != NULL;
        size_t feasible = variable_named(&swept, "feasible"), cells = size_named(&swept, "reason");
        const uint8_t *flags = swept.arrays[feasible], *reasons = swept.arrays[feasible + 1];
        double first_faults[256] = {0};
        for (size_t i = 0; i < cells; i++) {
            assert_int_equal(flags[i], reasons[i] == 0);
            first_faults[reasons[i] & -reasons[i]]++;
        }
        for (unsigned reason = 0; reason <= REASON_NO_DATA; reason = reason ? 2 * reason : 1)
            assert_true(fabs(rlreach_run_share(swept.run, reason) -
                             first_faults[reason] / (double)cells) < 1e-12);
        swept_free(&swept);
    }
    assert_in_range(by_intervals, 10, 50);
}

static void values_do_not_depend_on_threads_or_instruction_set(void **state) {
    (void)state;
    const Kernels *sets[4];
    supported_kernels(sets);
    uint64_t seed = 5;
    for (int round = 0; round < 9; round++) {
        Model model = round == 0 ? MODEL_FLOWN : round % 3 == 0 ? MODEL_GAME : MODEL_IDEAL;
        RandomSweep sweep =
            random_sweep(&seed, model_names[model], model == MODEL_FLOWN ? 1500 : 6e5);
        APPEND(sweep.text, MAPS SUMMARIES);
        Swept alone = sweep_text(sweep.text, 1);
        for (size_t i = 0, set = 0; i < 3; i++, set = sets[set + 1] ? set + 1 : 0) {
            force_isa(sets[set]->name);
            Swept together = sweep_text(sweep.text, i == 1 ? 2 : 7);
            assert_same_outputs(&alone, &together);
            swept_free(&together);
        }
        force_isa(NULL);
        swept_free(&alone);
    }
}

static void maps_have_only_the_axes_they_depend_on(void **state) {
    (void)state;
    Swept swept = sweep_text("{model: ideal, car_x: [0, 1], roll: [0, 1, 2], target_z: '1:5:1', "
                             "T: '1:7:1', t_b: '0:1:0.1', tolerance: '1:13:1', maps: [feasible, "
                             "boost_cost, required_speed, turn_angle, contact_z, contact_x]}",
                             0);
    assert_int_equal(size_named(&swept, "feasible"), 2 * 3 * 5 * 7 * 11);
    assert_int_equal(size_named(&swept, "boost_cost"), 7 * 11);
    assert_int_equal(size_named(&swept, "required_speed"), 2 * 5 * 7);
    assert_int_equal(size_named(&swept, "turn_angle"), 2 * 5 * 7);
    assert_int_equal(size_named(&swept, "contact_z"), 5);
    assert_int_equal(size_named(&swept, "contact_x"), 1);
    swept_free(&swept);
}

static void a_game_clock_loses_no_precision(void **state) {
    (void)state;
    Swept plain = sweep_text("{model: ideal, target_z: 500, T: '0.25:3:0.25', maps: accel}", 0);
    Swept clocked = sweep_text("{model: ideal, target_z: 500, now: 1700000000, "
                               "T: '1700000000.25:1700000003:0.25', maps: accel}",
                               0);
    assert_same_outputs(&plain, &clocked);
    swept_free(&plain);
    swept_free(&clocked);
}

static bool stop_at_once(double share, void *calls) {
    assert_true(share >= 0 && share <= 1);
    ++*(int *)calls;
    return false;
}

static void the_progress_callback_stops_a_sweep(void **state) {
    (void)state;
    Swept swept;
    assert_int_equal(plan_text(&swept,
                               "{model: ideal, target_x: '1:9999:1', target_y: '1:9999:1', "
                               "target_z: '1:9999:1', T: 2, summaries: {n: {count: feasible, "
                               "over: [target_x, target_y, target_z]}}}"),
                     RLREACH_OK);
    int calls = 0;
    int64_t count;
    void *arrays[MAX_VARIABLES] = {0};
    arrays[variable_named(&swept, "n")] = &count;
    swept.run = rlreach_run_new();
    rlreach_run_set_progress(swept.run, stop_at_once, &calls);
    assert_int_equal(rlreach_sweep(swept.plan, arrays, swept.run, NULL), RLREACH_STOPPED);
    assert_int_equal(calls, 1);
    swept_free(&swept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_agree_with_solve),
        cmocka_unit_test(flags_and_shares_agree_with_every_reason),
        cmocka_unit_test(values_do_not_depend_on_threads_or_instruction_set),
        cmocka_unit_test(maps_have_only_the_axes_they_depend_on),
        cmocka_unit_test(a_game_clock_loses_no_precision),
        cmocka_unit_test(the_progress_callback_stops_a_sweep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
