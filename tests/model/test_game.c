// The `game` model's aerials: mistakes that bots make, RocketSim's outcomes, and its own maps.
#include <math.h>
#include <stdlib.h>

#include "support/game_cases.h"
#include "support/system.h"

// A second later, this car has fallen to z = 672.
#define FALLING "car_z: 1000; pitch: 1.5; T: 1; "
#define DRAIN (100.0 / 3)

static void a_short_burn_is_not_free(void **state) {
    (void)state;
    const char *nudge = FALLING "target_z: 770; boost: %g";
    assert_int_equal(game_map("reason", nudge, 100.0), 0);
    assert_float_equal(game_map("boost_cost", nudge, 100.0), DRAIN * 0.1, 1e-4);
    assert_int_equal(game_map("reason", nudge, 0.0), REASON_BOOST);
    // The last drops burn for less than the shortest press.
    assert_int_equal(game_map("reason", nudge, 2.0), 0);
    assert_float_equal(game_map("boost_cost", nudge, 2.0), 2, 1e-4);
}

static void the_last_drop_burns_for_a_whole_tick(void **state) {
    (void)state;
    const char *climb = FALLING "target_z: 950; boost: %.9g";
    double cost = game_map("boost_cost", climb, 100.0), per_tick = DRAIN / 120;
    double nearly = cost - 0.4 * per_tick;
    assert_int_equal(game_map("reason", climb, nearly), 0);
    assert_float_equal(game_map("boost_cost", climb, nearly), nearly, 1e-4);
    assert_int_equal(game_map("reason", climb, cost - per_tick), REASON_BOOST);
}

static void free_fall_and_plain_jumps_need_no_boost(void **state) {
    (void)state;
    const char *cases[] = {
        FALLING "target_z: 672",
        FALLING "target_z: 672; target_x: -45",
        FALLING "target_z: 672; t_b: 0.9",
        FALLING "target_z: 745", // the throttle alone
        FALLING "target_z: 1000; gravity: 0; tolerance: 0",
        "speed: 1000; target_x: 867; target_z: 232; T: 0.867; jumps: 1; tolerance: 5",
        "target_z: 488; T: 1.308; tolerance: 5",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(game_map("reason", "boost: 0; %s", cases[i]), 0);
        assert_between(game_map("boost_cost", "%s", cases[i]), 0, 0);
        assert_between(game_map("turn_time", "%s", cases[i]), 0, 0);
    }
}

static void only_the_jumps_allowed_are_used(void **state) {
    (void)state;
    const char *floor = "target_z: 488; T: 1.3; jumps: %d; boost: %d";
    assert_int_equal(game_map("reason", floor, 2, 0), 0);
    assert_int_equal(game_map("reason", floor, 1, 0), REASON_BOOST);
    assert_int_equal(game_map("reason", floor, 1, 100), 0);
    assert_true((int)game_map("reason", floor, 0, 100) & REASON_ARENA);
    // In the air there is one jump at most.
    const char *air = "car_z: 1000; T: 1; boost: 0; target_z: %d; jumps: %d";
    assert_int_equal(game_map("reason", air, 960, 0), REASON_BOOST);
    assert_int_equal(game_map("reason", air, 960, 1), 0);
    assert_int_equal(game_map("feasible", air, 1250, 2), 0);
}

static void a_leaning_jump_carries_the_car_aside(void **state) {
    (void)state;
    const char *aside = "boost: 0; T: 1.75; target_z: 150; target_y: %d; jumps: %d";
    assert_int_equal(game_map("reason", aside, 450, 2), 0);
    assert_int_equal(game_map("reason", aside, 450, 1), REASON_BOOST);
    assert_int_equal(game_map("reason", aside, 600, 2), REASON_BOOST);
}

static void a_second_jump_is_left_out_where_it_would_hit_the_crossbar(void **state) {
    (void)state;
    const char *out = "car_y: -5300; yaw_deg: 90; target_y: '-4600:-3000:200'; "
                      "target_z: '500:1500:100'; T: '1.5:3:0.25'; jumps: %d";
    Swept one = sweep_game(out, 1), two = sweep_game(out, 2);
    size_t yeses = 0;
    for (size_t cell = 0; cell < rlreach_plan_cells(one.plan); cell++)
        if (named_at(&one, "feasible", cell) > 0) {
            assert_int_equal(named_at(&two, "reason", cell), 0);
            yeses++;
        }
    assert_true(yeses > 100);
    swept_free(&one);
    swept_free(&two);
}

// Each case is feasible as it stands, and not with the change.
static void what_is_under_way_counts(void **state) {
    (void)state;
    const struct {
        const char *yes, *no, *both;
    } cases[] = {
        {"jump_time: 0.05", "jump_time: 0.2", "car_z: 500; boost: 0; T: 1; target_z: 370"},
        {"jump_time: 0.05", "jump_time: 0.05; last_jump: 0",
         "car_z: 500; boost: 0; T: 1; target_z: 370"},
        {"jump_time_left: 1", "jump_time_left: 0.1",
         "car_z: 900; jumps: 1; boost: 0; T: 1; target_z: 575; target_y: 220"},
        {"dodge_time: 0.2; dodge_forward: 1", "dodge_time: 0",
         "car_z: 900; boost: 0; T: 1; target_z: 800"},
        {"dodge_time: 0", "dodge_time: 0.05; dodge_right: 1",
         "car_z: 900; T: 1; target_z: 800; target_x: 400"},
        {"car_wz: 3", "car_wz: -3", "car_z: 900; gravity: 0; T: 1; target_z: 900; target_y: 330"},
        {"delay: 0", "delay: 20", "T: 1.5; target_z: 850; target_x: 300; boost: 14.5"},
        {"boost_time: 0", "boost_time: 0.01",
         "car_z: 900; gravity: 0; T: 0.7; target_z: 900; tolerance: 20"},
        // A car that faces a near wall at speed jumps into it.
        {"car_x: 0; target_x: 0", "car_x: 3700; target_x: 3700",
         "speed: 700; T: 2.5; target_z: 900"},
        // A low car that must turn before it can climb meets the floor.
        {"car_z: 400", "car_z: 60", "T: 2.2; target_z: 500; target_x: 300"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (game_map("feasible", "%s; %s", cases[i].yes, cases[i].both) != 1 ||
            game_map("feasible", "%s; %s", cases[i].no, cases[i].both) != 0)
            fail_msg("%s against %s, with %s", cases[i].yes, cases[i].no, cases[i].both);
}

static void a_forced_burn_is_paid_for(void **state) {
    (void)state;
    const char *held = "car_z: 900; gravity: 0; T: 1; target_z: 900; target_x: 100; delay: 1; "
                       "last_boost: 1; boost: %d";
    assert_int_equal(game_map("reason", held, 50), 0);
    assert_float_equal(game_map("boost_cost", held, 50), DRAIN * 0.1, 1e-3);
    assert_int_equal(game_map("reason", held, 0), REASON_BOOST);
}

static void a_path_stays_in_the_arena(void **state) {
    (void)state;
    const char *cases[] = {
        "car_z: 200; car_vz: -900; pitch: 1.5; target_z: 300; T: 6; boost_drain: 0",
        "car_z: 1800; car_vz: 1100; target_z: 1500; T: 3.6",
        "car_z: 300; car_vz: -1100; gravity: 650; target_z: 500; T: 3.6",
        "car_z: 900; car_x: 3800; speed: 1200; target_x: 3000; target_z: 500; T: 4; gravity: -100",
        "car_z: 900; car_y: -4800; car_vy: -1200; target_y: -4000; target_z: 500; T: 4; gravity: 0",
        "car_z: 900; car_x: 3900; car_y: 4000; car_vy: 700; target_z: 900; T: 7; gravity: 0",
        "target_z: 2100; T: 3.5",
        "car_z: 500; target_z: -20; T: 1.25",
        "car_x: 3000; target_x: 4200; target_z: 500; T: 3",
        "car_x: 4200; car_z: 500; target_x: 3500; target_z: 500; T: 3",
        "car_y: -5700; yaw_deg: 90; target_y: -5000; target_z: 1300; T: 2.5", // the crossbar
        "car_y: 4800; car_x: 2500; yaw: 3; target_y: 5300; target_x: 700; target_z: 300; T: 3",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (game_map("reason", "%s", cases[i]) != REASON_ARENA ||
            game_map("reason", "arena: none; %s", cases[i]) != 0)
            fail_msg("the arena is not the one fault of %s", cases[i]);
    }
    assert_int_equal(game_map("reason", "target_z: 1850; T: 3.5"), 0);
    // With no gravity, it is the throttle that bends a hop back down, far under the ceiling.
    assert_int_equal(game_map("reason", "gravity: 0; target_x: 2800; target_z: 140; T: 4.1"), 0);
    assert_int_equal(game_map("reason", "target_z: 1850; T: 3.5; arena: hoops"), REASON_ARENA);
    assert_int_equal(game_map("reason", "car_y: -5300; yaw_deg: 90; speed: 1000; target_y: -3000; "
                                        "target_z: 900; T: 2"),
                     0);
}

// Each case is feasible as it stands, and with the change the arena is its one fault.
static void a_car_needs_room_to_turn(void **state) {
    (void)state;
    const struct {
        const char *yes, *no, *both;
    } cases[] = {
        {"car_z: 160", "car_z: 100", "speed: 1000; T: 2.5; target_x: 3000; target_z: 600"},
        // The ramp is higher than the floor.
        {"car_x: 3000; target_x: 3000", "car_x: 3980; target_x: 3980",
         "car_z: 150; yaw_deg: 90; T: 2.5; target_y: 500; target_z: 600"},
        {"car_x: 3000; target_x: 2500", "car_x: 3790; target_x: 3290",
         "car_z: 1750; car_vx: 300; car_vz: 300; yaw: 1; T: 3; target_z: 1300"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (game_map("reason", "%s; %s", cases[i].yes, cases[i].both) != 0 ||
            game_map("reason", "%s; %s", cases[i].no, cases[i].both) != REASON_ARENA)
            fail_msg("%s against %s, with %s", cases[i].yes, cases[i].no, cases[i].both);
}

static void an_arc_under_the_ceiling_costs_more(void **state) {
    (void)state;
    const char *lob = "target_x: 500; target_z: 1500; T: 5; arena: %s";
    assert_int_equal(game_map("reason", lob, "soccar"), 0);
    assert_between(game_map("boost_cost", lob, "soccar") - game_map("boost_cost", lob, "none"), 2,
                   40);
}

static void no_arrival_outruns_top_speed(void **state) {
    (void)state;
    const char *dash = "car_x: -3500; car_z: 1000; gravity: 0; speed: 2000; target_z: 1000; T: 2; "
                       "target_x: %d";
    assert_int_equal(game_map("reason", dash, 900), 0);
    assert_int_equal(game_map("reason", dash, 1500), REASON_SPEED);
    assert_int_equal(game_map("reason", dash, 3500), REASON_SPEED | REASON_ACCEL);
    // The mean speed is legal here, but a slow start leaves too much for the end.
    assert_int_equal(game_map("reason", "car_x: -3500; car_z: 1000; gravity: 0; target_z: 1000; "
                                        "T: 3; target_x: 1200"),
                     REASON_SPEED);
}

static void a_ball_in_the_goal_is_out_of_play(void **state) {
    (void)state;
    const char *ball = "car_y: 3500; yaw_deg: 90; speed: 900; target_z: 300; T: 1.5; aim: %s; "
                       "target_y: %d";
    assert_int_equal(game_map("shot", ball, "orange", 5200) > 0, 1);
    assert_int_equal(game_map("reason", ball, "orange", 5300), REASON_ARENA);
    assert_int_equal(game_map("shot", ball, "orange", 5300), SHOT_NONE);
    // Without an aim it is only a point, and the goal is open.
    assert_int_equal(game_map("reason", ball, "none", 5300), 0);
}

static void a_time_already_past_is_refused(void **state) {
    (void)state;
    const char *times[] = {"T: 0", "T: -1", "T: 100; now: 101", "T: 1; t_b: 1", "T: 1; t_b: 2"};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        const char *hover = "car_z: 500; target_z: 500; gravity: 0; %s";
        assert_int_equal(game_map("reason", hover, times[i]), REASON_TIME);
        assert_between(game_map("boost_cost", hover, times[i]), 0, 0);
    }
}

static void a_given_burn_start_and_margin_are_used(void **state) {
    (void)state;
    const char *climb = "target_x: -300; target_z: 1200; T: 2; t_b: %g; margin: %g";
    double turn = game_map("turn_time", climb, 0.0, 1.0);
    double share = game_map("accel", climb, turn, 1.0) / (3175.0 / 3);
    assert_int_equal(game_map("reason", climb, turn, 1.0), 0);
    assert_int_equal(game_map("reason", climb, turn - 0.01, 1.0), REASON_TURN);
    assert_int_equal(game_map("reason", climb, turn, share + 0.01), 0);
    assert_int_equal(game_map("reason", climb, turn, share - 0.01), REASON_ACCEL);
    assert_int_equal(game_map("reason", climb, 1.5, 1.0), REASON_ACCEL);
    assert_float_equal(game_map("boost_cost", climb, 1.5, 1.0), DRAIN * 0.5, 1e-3);
}

static void assert_same_on_each_instruction_set(const char *file, const char *aim) {
    const Kernels *sets[4];
    supported_kernels(sets);
    Swept usual = sweep_recorded(file, aim);
    for (size_t i = 0; sets[i]; i++) {
        force_isa(sets[i]->name);
        Swept swept = sweep_recorded(file, aim);
        assert_same_outputs(&usual, &swept);
        swept_free(&swept);
    }
    force_isa(NULL);
    swept_free(&usual);
}

// scripts/validate scores these cases on one instruction set, and so on all.
static void recorded_cases_do_not_depend_on_the_instruction_set(void **state) {
    (void)state;
    assert_same_on_each_instruction_set("aerial_flights.csv", "none");
    assert_same_on_each_instruction_set("drives_no_aim.csv", "none");
    assert_same_on_each_instruction_set("drives_at_orange.csv", "orange");
}

static void the_maps_agree_with_each_other(void **state) {
    (void)state;
    Swept swept = sweep_game("car_y: -1500; car_z: [17.01, 150, 800]; speed: [0, 2100]; yaw: 1; "
                             "boost: [30, 100]; margin: [0.9, 1]; target_x: [-900, 2500]; "
                             "target_y: '-4000:4000:800'; target_z: [150, 900, 1800]; "
                             "T: '0.5:4.5:0.5'; t_b: '0:2:0.1'");
    size_t feasible = 0;
    for (size_t cell = 0; cell < rlreach_plan_cells(swept.plan); cell++) {
        double t_b = named_at(&swept, "t_b", cell), yes = named_at(&swept, "feasible", cell);
        double inside =
            fmin(t_b - named_at(&swept, "t_b_min", cell), named_at(&swept, "t_b_max", cell) - t_b);
        assert_int_equal(yes, named_at(&swept, "reason", cell) == 0);
        if (fabs(inside) > 0.002)
            assert_int_equal(yes, inside > 0);
        if (yes == 0)
            continue;
        feasible++;
        assert_between(named_at(&swept, "boost_cost", cell), 0,
                       named_at(&swept, "boost", cell) + 0.002);
        assert_between(named_at(&swept, "accel", cell), 0,
                       named_at(&swept, "margin", cell) * 1058.34);
        assert_between(named_at(&swept, "arrival_speed", cell), 0, 2300);
    }
    assert_true(feasible > 3000);
    swept_free(&swept);
}

// Each grid has cars on their targets, in line with them and straight below them.
static void awkward_inputs_give_no_nan(void **state) {
    (void)state;
    const char *settings[] = {
        "arena: hoops", "aim: blue",
        "arena: none; t_b: 1; aim: {left: [800, 5213, 321.3875], right: [-800, 5213, 321.3875]}"};
    const char *grids[] = {
        "car_z: [0, 17.01, 500]; on_ground: [0, 1]; jumps: [0, 1, 2]; boost: [0, 100]; "
        "gravity: [-650, 0, 650]; boost_drain: [0, 33]; tolerance: [0, 50]; target_x: [0, 800]; "
        "target_z: [17.01, 500]; T: [-1, 0, 1e-30, 1, 60]",
        "car_y: [0, 5500, -1e5]; speed: [-5000, 0, 2300]; pitch_deg: [0, 90]; target_y: [0, 5213, "
        "1e5]; "
        "target_z: [-1e5, 321.3875]; T: [-1e6, 1, 60]; gravity: [-1e5, -1e-30, 1e5]; "
        "boost_accel: [1e-3, 1e6]; margin: [1e-6, 10]; boost_drain: [0, 1e4]; tolerance: [0, 1e4]",
        "car_z: [17.01, 500]; car_x: [0, 4000]; car_wy: [0, 20]; jump_time: [0, 0.25]; jumps: [0, "
        "2]; "
        "dodge_time: [0, 0.1, 1e4]; delay: [0, 30]; last_boost: [0, 1]; boost_drain: [0, 33]; "
        "gravity: [-650, 0]; target_z: 500; T: [0, 0.1, 2]",
    };
    for (size_t i = 0; i < COUNT_OF(settings) * COUNT_OF(grids); i++) {
        Swept swept =
            sweep_game("%s; %s", settings[i / COUNT_OF(grids)], grids[i % COUNT_OF(grids)]);
        for (size_t map = 0; map < rlreach_variable_count(swept.plan); map++)
            for (size_t k = 0; k < rlreach_variable_size(swept.plan, map); k++)
                if (isnan(element(&swept, map, k)))
                    fail_msg("%s is NaN in sweep %zu", rlreach_variable_name(swept.plan, map), i);
        swept_free(&swept);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_burn_is_not_free),
        cmocka_unit_test(the_last_drop_burns_for_a_whole_tick),
        cmocka_unit_test(free_fall_and_plain_jumps_need_no_boost),
        cmocka_unit_test(only_the_jumps_allowed_are_used),
        cmocka_unit_test(a_leaning_jump_carries_the_car_aside),
        cmocka_unit_test(a_second_jump_is_left_out_where_it_would_hit_the_crossbar),
        cmocka_unit_test(what_is_under_way_counts),
        cmocka_unit_test(a_forced_burn_is_paid_for),
        cmocka_unit_test(a_path_stays_in_the_arena),
        cmocka_unit_test(a_car_needs_room_to_turn),
        cmocka_unit_test(an_arc_under_the_ceiling_costs_more),
        cmocka_unit_test(no_arrival_outruns_top_speed),
        cmocka_unit_test(a_ball_in_the_goal_is_out_of_play),
        cmocka_unit_test(a_time_already_past_is_refused),
        cmocka_unit_test(a_given_burn_start_and_margin_are_used),
        cmocka_unit_test(recorded_cases_do_not_depend_on_the_instruction_set),
        cmocka_unit_test(the_maps_agree_with_each_other),
        cmocka_unit_test(awkward_inputs_give_no_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
