// The `flown` model through the public interface: its verdicts, and the flights behind them.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "model/flown/recording.h"
#include "support/flown_cases.h"

#define AERIAL "speed=1400 target_x=2500 target_z=900 T=2 "
#define FALLING "car_z=1500 target_z=1175 T=1 "
#define ON_A_WALL "on_ground=1 car_x=4078.99 car_z=900 yaw_deg=90 roll_deg=90 "
#define ANY (-1)

enum { JUMP_COLUMN = 5, BOOST_COLUMN, X_COLUMN, TANK_COLUMN = FLIGHT_WIDTH - 1 };

static rlreach_flight *fly(const char *assignments) {
    Config *config = config_of(assignments);
    rlreach_flight *flight;
    Error error;
    if (rlreach_fly(config, &flight, &error))
        fail_msg("%s", error.message);
    rlreach_config_free(config);
    return flight;
}

static const float *row_of(const rlreach_flight *flight, size_t row) {
    return rlreach_flight_table(flight) + row * FLIGHT_WIDTH;
}

static void assert_verdict_matches_table(const rlreach_flight *flight) {
    size_t rows = rlreach_flight_rows(flight);
    for (size_t i = 0; i < rows * FLIGHT_WIDTH; i++)
        assert_true(isfinite(rlreach_flight_table(flight)[i]));
    double miss = fact(flight, "miss");
    bool within = miss <= fact(flight, "tolerance"), feasible = fact(flight, "feasible") > 0;
    // Past 10 s, some of the tolerance is kept back.
    assert_true(rows > 1201 ? within || !feasible : within == feasible);
    if (isinf(miss)) {
        assert_true(isinf(fact(flight, "boost_cost")) && isinf(fact(flight, "arrival_speed")));
        return;
    }
    const float *last = row_of(flight, rows - 1), *end = last + X_COLUMN;
    double flat = hypot(end[0] - fact(flight, "contact_x"), end[1] - fact(flight, "contact_y"));
    assert_float_equal(hypot(flat, end[2] - fact(flight, "contact_z")), miss, 0.01);
    assert_float_equal(hypotf(hypotf(end[3], end[4]), end[5]), fact(flight, "arrival_speed"), 0.01);
    assert_true(row_of(flight, 0)[TANK_COLUMN] - last[TANK_COLUMN] == fact(flight, "boost_cost"));
    assert_int_equal(rlreach_flight_clear_rows(flight), rows);
}

static void check_named_cases(void) {
    const struct {
        const char *assignments;
        int reason;
        double boost_cost;
    } cases[] = {
        {AERIAL, 0, ANY},
        {AERIAL "aim=orange", 0, ANY},
        {AERIAL "tolerance=2", 0, ANY},
        {AERIAL "boost=0", REASON_MISS, ANY},
        {AERIAL "boost=0 boost_drain=0", 0, 0},
        {AERIAL "jumps=1", 0, ANY},
        {AERIAL "jumps=0", REASON_ARENA, INFINITY},
        {AERIAL "T=0", REASON_TIME, INFINITY},
        {AERIAL "T=-3", REASON_TIME, INFINITY},
        {AERIAL "T=0.003", REASON_TIME, INFINITY},
        {AERIAL "t_b=2", REASON_TIME, INFINITY},
        {AERIAL "t_b=1.8", REASON_MISS, ANY},
        {AERIAL "T=0.5", REASON_MISS, INFINITY},
        {AERIAL "gravity=0", 0, ANY},
        {AERIAL "gravity=300", 0, ANY},
        {AERIAL "gravity=-3250", REASON_ARENA, INFINITY},
        {AERIAL "gravity=-3250 boost_accel=5291.67 car_z=900 pitch=1", 0, ANY},
        {AERIAL "car_wz=2", 0, ANY},
        {AERIAL "pitch=-0.0096 car_z=17.03", 0, ANY},
        {AERIAL "car_z=0", REASON_ARENA, INFINITY},
        {AERIAL "roll_deg=180", REASON_MISS, INFINITY},
        {AERIAL "on_ground=0 target_z=300", REASON_ARENA, INFINITY},
        {AERIAL "on_ground=1 car_z=600", 0, ANY},
        {AERIAL "target_z=2100", REASON_ARENA, INFINITY},
        {AERIAL "target_z=2100 T=3 arena=none", 0, ANY},
        {AERIAL "target_x=3100", 0, ANY},
        {AERIAL "target_x=3100 arena=hoops", REASON_ARENA, INFINITY},
        {AERIAL "arena=hoops", 0, ANY},
        {AERIAL "T=60 boost_drain=0", 0, 0},
        {AERIAL "T=60 boost_drain=0 arena=none", 0, 0},
        {AERIAL "T=60 boost_drain=0 tolerance=20", REASON_MISS, ANY}, // a replay may drift further
        {FALLING, 0, 0},
        {FALLING "boost=0", 0, 0},
        {FALLING "tolerance=0 target_x=20", REASON_MISS, ANY},
        {FALLING "boost=0 target_z=1440", REASON_MISS, INFINITY},
        {FALLING "boost=0 target_z=1440 jumps=1", 0, 0},
        {FALLING "boost=0 target_z=1730 jumps=2", REASON_MISS, INFINITY},
        {FALLING "target_x=400 yaw_deg=180 T=1.5 target_z=770", 0, ANY},
        {FALLING "car_x=4200 target_x=4000 car_vx=-200", REASON_ARENA, INFINITY},
        {"car_z=1500 T=4 arena=none gravity=-325 target_z=-1100", 0, 0},
        {"car_z=100 car_vz=-700 pitch_deg=90 boost_accel=2000 target_z=300 T=2", REASON_ARENA,
         INFINITY},
        {"car_y=4000 yaw_deg=90 speed=1200 target_y=5400 target_z=300 T=1.1", 0, ANY},
        {"car_y=4000 yaw_deg=90 speed=1200 target_y=5400 target_z=300 T=1.1 aim=orange",
         REASON_ARENA, INFINITY},
        {"car_y=-5400 yaw_deg=80 speed=500 target_y=-4000 target_z=400 T=1.5", 0, ANY},
        {ON_A_WALL "speed=900 target_x=3300 target_y=900 target_z=700 T=1", 0, ANY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rlreach_flight *flight = fly(cases[i].assignments);
        double reason = fact(flight, "reason"), cost = fact(flight, "boost_cost");
        if (reason != cases[i].reason ||
            (cases[i].boost_cost != ANY && cost != cases[i].boost_cost))
            fail_msg("%s: reason %g, boost_cost %g", cases[i].assignments, reason, cost);
        assert_verdict_matches_table(flight);
        rlreach_flight_free(flight);
    }
}

static void named_cases_hold(void **state) {
    (void)state;
    on_each_instruction_set(check_named_cases);
}

static void controls_keep_to_the_rules(void **state) {
    (void)state;
    rlreach_flight *flight = fly(AERIAL "t_b=0.5 T=2.004");
    assert_int_equal(rlreach_flight_rows(flight), 241);
    assert_true(fact(flight, "feasible"));
    int presses = 0, burn = 0;
    for (size_t tick = 0; tick < 240; tick++) {
        const float *row = row_of(flight, tick);
        assert_true(row[1] > -0.5f && row[1] <= 1);
        assert_true(fabsf(row[2]) <= 1 && fabsf(row[3]) <= 1 && fabsf(row[4]) <= 1);
        if (row[BOOST_COLUMN] > 0)
            assert_true(tick >= 60 && row[1] == 0);
        else
            assert_true(burn == 0 || burn >= 12);
        burn = row[BOOST_COLUMN] > 0 ? burn + 1 : 0;
        if (tick > 0 && row[JUMP_COLUMN] > row_of(flight, tick - 1)[JUMP_COLUMN]) {
            assert_true(row[2] == 0 && row[3] == 0 && row[4] == 0);
            presses++;
        }
    }
    assert_int_equal(presses, 1);
    rlreach_flight_free(flight);
}

static void extreme_inputs_give_no_nan(void **state) {
    (void)state;
    Swept swept = sweep_text("model: flown\narena: none\n"
                             "car_z: [17.01, 300]\nspeed: [0, 2300]\npitch_deg: [0, 90]\n"
                             "boost: [0, 100]\ntarget_z: [17.01, 300]\nT: [0, 0.005, 0.3]\n"
                             "gravity: [-100000, 0, 100000]\nboost_accel: [0.001, 100000]\n"
                             "boost_drain: [0, 10000]\ntolerance: [0, 10000]\n"
                             "maps: [miss, boost_cost, arrival_speed]\n",
                             1);
    const char *const maps[] = {"miss", "boost_cost", "arrival_speed"};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        for (size_t cell = 0; cell < size_named(&swept, maps[i]); cell++)
            assert_true(element(&swept, variable_named(&swept, maps[i]), cell) >= 0);
    swept_free(&swept);
}

// From a short hop to a full double jump, at T = 1.2 s, the car is anywhere up to 484 uu high.
static void every_height_of_a_plain_jump_needs_no_boost(void **state) {
    (void)state;
    for (int speed = 0; speed <= 2000; speed += 1000)
        for (int height = 70; height <= 560; height += 35) {
            char assignments[128];
            snprintf(assignments, sizeof assignments,
                     "boost=0 tolerance=15 T=1.2 speed=%d target_x=%g target_z=%d", speed,
                     1.2 * speed, height);
            rlreach_flight *flight = fly(assignments);
            if ((fact(flight, "feasible") > 0) != (height < 510))
                fail_msg("%s: miss %g", assignments, fact(flight, "miss"));
            rlreach_flight_free(flight);
        }
}

static void only_flown_can_fly(void **state) {
    (void)state;
    Config *config = config_of(AERIAL "model=game");
    rlreach_flight *flight;
    Error error;
    assert_int_equal(rlreach_fly(config, &flight, &error), RLREACH_BAD_INPUT);
    assert_null(flight);
    assert_non_null(strstr(error.message, "`flown`"));
    rlreach_config_free(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_cases_hold),
        cmocka_unit_test(every_height_of_a_plain_jump_needs_no_boost),
        cmocka_unit_test(controls_keep_to_the_rules),
        cmocka_unit_test(extreme_inputs_give_no_nan),
        cmocka_unit_test(only_flown_can_fly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
