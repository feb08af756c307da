// Reading configs: what values mean, and how mistakes are told.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "support/random.h"
#include "support/sweeps.h"

#define BASE "model: ideal\ntarget_z: 500\nT: 2\n"

static void assert_axis(const char *value, size_t count, const double expected[]) {
    char text[256] = "";
    APPEND(text, BASE "car_x: %s\n", value);
    Swept swept = sweep_text(text, 0);
    assert_int_equal(size_named(&swept, "car_x"), count);
    assert_memory_equal(rlreach_variable_values(swept.plan, 0), expected, count * sizeof *expected);
    swept_free(&swept);
}

static void ranges_hold_the_decimals_that_people_write(void **state) {
    (void)state;
    const double tenths[] = {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7};
    assert_axis("0:0.7:0.1", 8, tenths);
    assert_axis("'0 : 0.79 : 0.1'", 8, tenths);
    assert_axis("{From: 0, TO: 0.7, count: 8}", 8, tenths);
    assert_axis("{from: 0.3, to: -0.3, step: -0.2}", 4, (double[]){0.3, 0.1, -0.1, -0.3});
    assert_axis("{from: 5, to: 9, count: 1}", 1, (double[]){5});
    assert_axis("5:5:1", 1, (double[]){5});
    assert_axis("0:1:0.3333333333333333", 4, (double[]){0, 1.0 / 3, 2.0 / 3, 1});
    assert_axis("[3, +1, .5, 1e2, ' 7 ']", 5, (double[]){3, 1, 0.5, 100, 7});
}

static void numbers_read_as_strtod_reads_them(void **state) {
    (void)state;
    uint64_t seed = 7;
    for (int i = 0; i < 200000; i++) {
        char text[64] = "";
        double value = uniform(&seed, -5000, 5000) / (1 + below(&seed, 1000)), read;
        APPEND(text, i % 2 ? "%.*f" : "%.*e", below(&seed, 19), value);
        assert_true(parse_plain_number(text, &read) && read == strtod(text, NULL));
        assert_true(parse_plain_number(format_number(value).text, &read) && read == value);
    }
    const char *const wrong[] = {"",      "-",   ".",  "1e", "1e999", "0x10", "inf", "nan",
                                 "1.2.3", "1 2", "2s", " 1", "--1",   "1e+",  "1,5"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(parse_plain_number(wrong[i], &(double){0}));
}

static void mistakes_name_their_place_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "test.yaml: the config is empty"},
        {"target_z: 500\nT: 2", "flown  simulates the car"},
        {"model: ideal\nT: 2", "`target_z` (target height) is missing"},
        {"model: best", "test.yaml:1: model is `best`; it must be ideal, game or flown"},
        {"model:ideal", "a space after each colon"},
        {BASE "traget_x: 1", "test.yaml:4: unknown key `traget_x`; the nearest is `target_x`"},
        {BASE "t: 3", "test.yaml:4: `t` is given twice, here and on line 3"},
        {BASE "yaw: 1\nyaw_deg: 3", "test.yaml:5: `yaw_deg` is given twice"},
        {BASE "speed: 1\ncar_vy: 3", "test.yaml:4: `speed` stands for"},
        {BASE "boost: []", "test.yaml:4: boost is an empty axis"},
        {BASE "boost:", "test.yaml:4: boost has no value"},
        {BASE "boost: 9:1:1", "needs a negative step"},
        {BASE "boost: 0:1:0", "test.yaml:4: boost has a step of zero"},
        {BASE "boost: '0:1'", "from:to:step"},
        {BASE "boost: {from: 0, to: 1}", "either `step` or `count`"},
        {BASE "boost: {from: 0, to: 1, count: 2.5}", "whole number"},
        {BASE "boost: {from: 0, to: 1, setp: 1}", "unknown key `setp`"},
        {BASE "boost: .nan", "test.yaml:4: boost is `.nan`, which is not a finite number"},
        {BASE "boost: 33,5", "write a decimal as 1.5"},
        {BASE "boost: 255", "test.yaml:4: boost is 255, but must be from 0 to 100"},
        {BASE "yaw: [0, 90]", "use yaw_deg"},
        {BASE "margin: 90", "not a percentage"},
        {BASE "boost_accel: 0", "above zero"},
        {BASE "t_b: -1", "from 0 to 60"},
        {BASE "jumps: 1.5", "whole number"},
        {"model: ideal\ntarget_z: 1\nT: 310.5", "set `now`"},
        {BASE "car_x: 0:1:1e-9", "the limit for an axis"},
        {BASE "car_x: 0:1:1e-7\ncar_y: 0:1:1e-7\ncar_z: 0:1:1e-7", "1e+21 cells"},
        {BASE "aim: {left: [1, 2], right: [1, 2, 3]}", "[x, y, z]"},
        {BASE "maps: [feasable]", "the nearest is `feasible`"},
        {BASE "maps: [shot]", "use the model `game` or `flown`"},
        {BASE "maps: [accel, ACCEL]", "given twice"},
        {BASE "maps: []", "`maps` is empty"},
        {BASE "summaries: {a: {any: accel, over: T}}", "takes a flag"},
        {BASE "summaries: {a: {min: feasible, over: T}}", "use `any`, `count` or `share`"},
        {BASE "summaries: {a: {min: T, max: T, over: T}}", "exactly one of"},
        {BASE "summaries: {a: {min: T, over: [tb]}}", "`tb`, which is not an axis"},
        {BASE "summaries: {a: {min: speed, over: T}}", "which is not given"},
        {BASE "summaries: {a/b: {min: T, over: T}}", "cannot name a summary"},
        {BASE "summaries: {boost: {min: T, over: T}}", "is an input"},
        {BASE "maps: accel\nsummaries: {accel: {min: T, over: T}}", "names two"},
        {BASE "tables: {a: nowhere.csv}", "test.yaml:4: cannot open"},
        {BASE "boost: [1, 2", "not valid YAML"},
        {BASE "boost: &a [*a]", "no anchor"},
        {BASE "summaries:\n\ta: 1", "does not allow a tab"},
        {"boost:\302\2403\n" BASE, "no-break space"},
        {"{\n// why\n\"T\": 2}", "a comment starts with #"},
        {BASE "# caf\xE9 au lait", "test.yaml:4: invalid"},
        {BASE "---\nboost: 3", "a second YAML document"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
}

static void runaway_nesting_is_refused(void **state) {
    (void)state;
    static char text[1 << 20] = "boost: ";
    memset(text + strlen(text), '[', sizeof text - 10);
    assert_refused(text, "test.yaml:1: nesting is deeper");
}

static void the_stated_limits_are_allowed(void **state) {
    (void)state;
    Swept swept;
    assert_int_equal(
        plan_text(&swept, BASE "car_x: 1e-3:1e4:1e-3\ncar_y: 1:10000:1\ncar_z: 1:10000:1"),
        RLREACH_OK);
    assert_int_equal(rlreach_plan_cells(swept.plan), 1000000000000000);
    swept_free(&swept);
}

static const char *resolved_config(const Swept *swept) {
    const Variable *result = &swept->plan->variables[swept->plan->variable_count];
    return result->attributes[result->attribute_count - 1].value;
}

static void the_stored_config_gives_the_same_sweep(void **state) {
    (void)state;
    write_scratch("it's: #1.csv", "a: b,z\n1.5,2\n2.5,3\n");
    Swept first = sweep_text(
        "model: ideal\naim: {left: [1, 2, 3], right: [-4, 5, 6.5]}\nnow: 0.1\nyaw_deg: 0:90:30\n"
        "speed: [1, 0.30000000000000004]\ncar_z: {from: 20, to: 900, count: 7}\nmaps: accel\n"
        "tables: {'no': {file: \"it's: #1.csv\", columns: {T: 'a: b', target_z: {column: 2, scale: "
        "99}}}}\n"
        "summaries: {'12': {mean: T, where: feasible, over: ['no', yaw]}}",
        0);
    Swept second = sweep_text(resolved_config(&first), 0);
    assert_same_outputs(&first, &second);
    assert_string_equal(resolved_config(&first), resolved_config(&second));
    swept_free(&first);
    swept_free(&second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_hold_the_decimals_that_people_write),
        cmocka_unit_test(numbers_read_as_strtod_reads_them),
        cmocka_unit_test(mistakes_name_their_place_and_cause),
        cmocka_unit_test(runaway_nesting_is_refused),
        cmocka_unit_test(the_stated_limits_are_allowed),
        cmocka_unit_test(the_stored_config_gives_the_same_sweep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
