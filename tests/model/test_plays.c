// The `flown` model's plays through the public interface: verdicts, and the controls behind them.
#include "model/flown/recording.h"
#include "support/flown_cases.h"
#include "support/random.h"

#define BEHIND "target_x=-300 target_z=93 T=1 "
#define AERIAL "speed=1400 target_x=2500 target_z=900 T=2 "
#define TOWARDS_ORANGE "car_y=3000 yaw_deg=90 speed=1000 target_y=4000 target_z=93 T=0.8 "
#define TOWARDS_BLUE "car_y=-3000 yaw_deg=-90 speed=1400 target_y=-3800 target_z=93 T=0.5 "
#define IN_A_GOAL "car_y=4500 yaw_deg=90 speed=1000 target_y=5400 target_z=93 T=0.8 "
#define JUST_JUMPED "car_z=19.5 car_vz=295 on_ground=1 jumps=2 boost=0 tolerance=20 T=1.2 "

#define PLAY_MAPS "maps: [reachable, shot, drivable, take_off, boost_used, hit_vx, hit_vy]\n"

typedef struct {
    const char *assignments;
    bool reachable;
} Verdict;

static rlreach_flight *play_of(const char *assignments) {
    Config *config = config_of(assignments);
    rlreach_flight *play;
    Error error;
    if (rlreach_play(config, &play, &error))
        fail_msg("%s: %s", assignments, error.message);
    rlreach_config_free(config);
    return play;
}

static float cell_of(const rlreach_flight *play, size_t row, const char *name) {
    size_t column = 0;
    while (strcmp(rlreach_play_column(column), name) != 0)
        column++;
    return rlreach_flight_table(play)[row * RECORDING_WIDTH + column];
}

static double miss_at_row(const rlreach_flight *play, size_t row) {
    return hypot(hypot(cell_of(play, row, "x") - fact(play, "target_x"),
                       cell_of(play, row, "y") - fact(play, "target_y")),
                 cell_of(play, row, "z") - fact(play, "target_z"));
}

static double miss_of(const rlreach_flight *play) {
    return miss_at_row(play, rlreach_flight_rows(play) - 1);
}

static int presses_in(const rlreach_flight *play) {
    int presses = 0;
    for (size_t row = 1; row < rlreach_flight_rows(play); row++)
        presses += cell_of(play, row, "jump") > cell_of(play, row - 1, "jump");
    return presses;
}

static void check_verdicts(const Verdict verdicts[], size_t count) {
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        rlreach_flight *play = play_of(verdicts[i].assignments);
        bool reachable = fact(play, "reachable") > 0;
        if (reachable != verdicts[i].reachable) {
            print_error("%s: %s\n", verdicts[i].assignments, rlreach_flight_verdict(play));
            wrong++;
        }
        assert_true(reachable == (fact(play, "shot") > 0));
        assert_true(reachable == (isfinite(fact(play, "boost_used")) != 0));
        rlreach_flight_free(play);
    }
    assert_int_equal(wrong, 0);
}

static void named_cases_hold(void **state) {
    (void)state;
    const Verdict verdicts[] = {
        {"car_x=4079 car_z=1900 yaw_deg=90 roll_deg=90 speed=1400 target_x=4000 target_y=500 "
         "target_z=93 T=0.4",
         false},
        {"speed=2300 target_x=300 target_z=93 T=0.7", false},
        {"boost=0 target_x=1000 target_z=535 T=1.35", false},
        {"car_z=21 speed=1400 boost=0 target_x=1500 target_z=93 T=1.2", true},
        {BEHIND, true},
        {"car_z=2031 roll_deg=180 speed=1000 target_x=1500 target_z=1200 T=1.2", true},
    };
    check_verdicts(verdicts, COUNT_OF(verdicts));
}

static void a_touch_is_not_a_goal(void **state) {
    (void)state;
    const Verdict verdicts[] = {
        {TOWARDS_ORANGE "aim=orange", true}, {TOWARDS_BLUE "aim=any", true},
        {TOWARDS_BLUE "aim=orange", false},  {IN_A_GOAL "aim=none", true},
        {IN_A_GOAL "aim=any", false},        {IN_A_GOAL "aim=orange", false},
    };
    check_verdicts(verdicts, COUNT_OF(verdicts));
}

#define BACKWARDS "boost=0 target_x=-500 target_z=17 T=1 "
#define SIDEWAYS "boost=0 tolerance=20 target_y=220 target_z=60 T=0.5 "
#define UP_A_WALL "car_x=3400 speed=1400 boost=0 target_x=4079 target_z=800 T=1.1 "

static void a_barred_move_takes_its_plays_with_it(void **state) {
    (void)state;
    const Verdict verdicts[] = {
        {BACKWARDS "moves=reverse", true},
        {BACKWARDS "moves=handbrake,wall,aerial", false},
        {SIDEWAYS "moves=dodge", true},
        {SIDEWAYS "moves=reverse,handbrake,wall,aerial", false},
        {UP_A_WALL "moves=wall", true},
        {UP_A_WALL "moves=reverse,handbrake,dodge,aerial", false},
        {AERIAL "moves=aerial", true},
        {AERIAL "moves=reverse,handbrake,dodge,wall", false},
    };
    check_verdicts(verdicts, COUNT_OF(verdicts));
}

// With every move to choose from, a first search only comes near this target.
#define DISTRACTING "speed=2300 boost=10 T=2.3 target_x=-1300 target_y=2500 target_z=93 "

static void more_choice_keeps_a_yes(void **state) {
    (void)state;
    const Verdict verdicts[] = {{DISTRACTING "jumps=0", true},
                                {DISTRACTING "moves=reverse,handbrake,wall,aerial", true},
                                {DISTRACTING, true}};
    check_verdicts(verdicts, COUNT_OF(verdicts));
    rlreach_flight *play = play_of(DISTRACTING);
    assert_true(miss_of(play) < hypot(fact(play, "tolerance"), 93));
    rlreach_flight_free(play);
}

static void a_jolt_that_cannot_be_avoided_rules_nothing_out(void **state) {
    (void)state;
    const char *cars[] = {
        "car_x=-1800 car_y=-4850 yaw_deg=-90 speed=2000",
        "car_z=60 car_vx=1800 yaw_deg=50 car_vz=-400",
        "car_z=80 speed=1500 pitch_deg=-80 dodge_time=0.2 dodge_forward=1 car_wy=5.5"};
    const char *aims[] = {"none", "any", "away_from_blue"};
    for (size_t car = 0; car < COUNT_OF(cars); car++)
        for (size_t aim = 0; aim < COUNT_OF(aims); aim++) {
            char text[256];
            snprintf(text, sizeof text, "%s aim=%s target_y=-3000 target_z=93 T=6", cars[car],
                     aims[aim]);
            check_verdicts(&(Verdict){text, true}, 1);
        }
}

static Swept sweep_plays(const char *lines, int threads) {
    char text[512];
    snprintf(text, sizeof text, "model: flown\n" PLAY_MAPS "%s\n", lines);
    return sweep_text(text, threads);
}

#define POINTS "speed: 1000\ntarget_y: 100\ntarget_z: [93, 300]\nT: 0.7\n"
#define POINT_GRID POINTS "target_x: [750, 1700, 500]"
#define SHOT_GRID                                                                                  \
    "aim: orange\ncar_y: 3500\nyaw_deg: 90\nspeed: 1000\ntarget_y: 4100\ntarget_z: [93, 200]\n"    \
    "T: 0.5"

static const char *const grids[] = {POINT_GRID, SHOT_GRID};
static Swept references[COUNT_OF(grids)];

static void compare_with_references(void) {
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        Swept swept = sweep_plays(grids[i], 3);
        assert_same_outputs(&references[i], &swept);
        swept_free(&swept);
    }
}

static void threads_and_instruction_sets_change_no_bit(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        references[i] = sweep_plays(grids[i], 1);
        assert_true(element(&references[i], variable_named(&references[i], "reachable"), 0) > 0);
    }
    on_each_instruction_set(compare_with_references);
    for (size_t i = 0; i < COUNT_OF(grids); i++)
        swept_free(&references[i]);
}

static void neighbours_change_no_bit(void **state) {
    (void)state;
    const char *const maps[] = {"reachable", "shot", "take_off", "boost_used"};
    Swept grid = sweep_plays(POINT_GRID, 1);
    for (size_t cell = 0; cell < rlreach_plan_cells(grid.plan); cell++) {
        char assignments[128];
        snprintf(assignments, sizeof assignments,
                 "speed=1000 target_y=100 T=0.7 target_x=%g target_z=%g",
                 at_cell(&grid, variable_named(&grid, "target_x"), cell),
                 at_cell(&grid, variable_named(&grid, "target_z"), cell));
        rlreach_flight *alone = play_of(assignments);
        for (size_t i = 0; i < COUNT_OF(maps); i++)
            if (fact(alone, maps[i]) != at_cell(&grid, variable_named(&grid, maps[i]), cell))
                fail_msg("%s: %s differs", assignments, maps[i]);
        rlreach_flight_free(alone);
    }
    swept_free(&grid);
}

#define AIRBORNE "car_z=600 car_vy=800 target_y=700 target_z=600 T=0.7 "

static void a_quaternion_gives_the_answer_of_its_angles(void **state) {
    (void)state;
    rlreach_flight *angles = play_of(AIRBORNE "yaw_deg=90 pitch_deg=60 roll_deg=180");
    rlreach_flight *quaternion =
        play_of(AIRBORNE "car_qw=-0.3535534 car_qx=0.6123724 car_qy=0.6123724 car_qz=0.3535534");
    assert_true(fact(angles, "reachable") > 0);
    assert_true(fact(angles, "shot") == fact(quaternion, "shot"));
    assert_float_equal(fact(angles, "boost_used"), fact(quaternion, "boost_used"), 1);
    const char *const axes[] = {"fx", "fy", "fz", "ux", "uy", "uz"};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        assert_float_equal(cell_of(angles, 0, axes[i]), cell_of(quaternion, 0, axes[i]), 1e-5);
    rlreach_flight_free(angles);
    rlreach_flight_free(quaternion);
}

static void a_delay_keeps_the_last_controls(void **state) {
    (void)state;
    rlreach_flight *play = play_of(BEHIND "delay=6 last_throttle=0.25 last_steer=-0.5");
    assert_true(fact(play, "reachable") > 0);
    for (size_t row = 0; row <= 6; row++)
        assert_true((cell_of(play, row, "throttle") == 0.25f &&
                     cell_of(play, row, "steer") == -0.5f) == (row < 6));
    rlreach_flight_free(play);
    const Verdict verdicts[] = {{"target_x=350 target_z=17 T=0.55 delay=0", true},
                                {"target_x=350 target_z=17 T=0.55 delay=30", false}};
    check_verdicts(verdicts, COUNT_OF(verdicts));
}

static void an_aerial_costs_no_more_than_flying_at_once(void **state) {
    (void)state;
    rlreach_flight *play = play_of(AERIAL);
    assert_int_equal(fact(play, "shot"), SHOT_AERIAL);
    assert_true(fact(play, "boost_used") < 15);
    rlreach_flight_free(play);
}

// Two more jumps would lift it over 600 uu.
static void a_car_that_has_just_jumped_has_one_jump_left(void **state) {
    (void)state;
    rlreach_flight *play = play_of(JUST_JUMPED "jump_time=0.008333 target_z=450");
    assert_int_equal(fact(play, "shot"), SHOT_DOUBLE_JUMP);
    assert_int_equal(presses_in(play), 1);
    rlreach_flight_free(play);
    const Verdict verdicts[] = {{JUST_JUMPED "jump_time=0.008333 target_z=560", false},
                                {JUST_JUMPED "target_z=200", true},
                                {JUST_JUMPED "target_z=560", false}};
    check_verdicts(verdicts, COUNT_OF(verdicts));
}

// No target here is low enough to be reached from beneath.
static void a_yes_ends_within_the_tolerance(void **state) {
    (void)state;
    const char *const cases[] = {AERIAL, "speed=500 target_x=700 target_y=200 target_z=200 T=1",
                                 "target_x=-300 target_z=400 T=1.5 tolerance=20"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rlreach_flight *play = play_of(cases[i]);
        if (fact(play, "reachable") == 0 || !(miss_of(play) <= fact(play, "tolerance")))
            fail_msg("%s ends %g uu away", cases[i], miss_of(play));
        rlreach_flight_free(play);
    }
}

// The first is searched in vain, and the second is ruled out with no search. From rest, a second of
// boost covers over 900 uu.
static void a_no_shows_the_nearest_play(void **state) {
    (void)state;
    const char *const cases[] = {"target_x=1500 target_z=17 T=1", "target_x=3500 target_z=17 T=1"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rlreach_flight *play = play_of(cases[i]);
        assert_true(fact(play, "reachable") == 0);
        assert_int_equal(rlreach_flight_rows(play), 121);
        assert_true(miss_of(play) > fact(play, "tolerance"));
        assert_true(miss_of(play) < miss_at_row(play, 0) - 900);
        assert_non_null(strstr(rlreach_flight_verdict(play), "nearest play"));
        rlreach_flight_free(play);
    }
}

// This line runs along the map's edge, and a longer search gets a little further.
static void a_longer_search_says_when_its_play_works(void **state) {
    (void)state;
    int at_the_edge = 0;
    for (int y = 360; y < 1600; y += 80) {
        char text[128];
        snprintf(text, sizeof text,
                 "speed=1400 boost=12 target_x=-1000 target_y=%d target_z=300 T=2", y);
        rlreach_flight *play = play_of(text);
        if (strstr(rlreach_flight_verdict(play), "At the edge")) {
            at_the_edge++;
            assert_true(fact(play, "reachable") == 0);
            assert_true(miss_of(play) <= fact(play, "tolerance"));
        }
        rlreach_flight_free(play);
    }
    assert_true(at_the_edge > 0);
}

// No search was made for the map, so a play that ends near enough is not at the edge of reach.
static void a_target_under_the_floor_is_called_outside(void **state) {
    (void)state;
    rlreach_flight *play = play_of("target_x=500 target_z=-10 T=1");
    assert_non_null(strstr(rlreach_flight_verdict(play), "outside the arena"));
    rlreach_flight_free(play);
}

// Cars on the floor, on a wall and in the air, near a corner and a goal.
static void draw_case(uint64_t *seed, char text[static 512]) {
    static const char *const bodies[] = {"octane",   "dominus", "plank",
                                         "breakout", "hybrid",  "merc"};
    static const char *const aims[] = {"none", "any", "orange", "away_from_orange"};
    double draws[12];
    for (size_t i = 0; i < COUNT_OF(draws); i++)
        draws[i] = uniform(seed, 0, 1);
    int place = below(seed, 3), body = below(seed, COUNT_OF(bodies)),
        aim = below(seed, COUNT_OF(aims));
    double x = place == 1 ? 4079 : 3000 * draws[0],
           y = (place == 1 ? 2000 : 3500) + 1200 * draws[1];
    double z = place == 0 ? 17 : 300 + 1000 * draws[2],
           roll = place == 2 ? 360 * draws[3] : 90 * place;
    const char *target = aim ? "ball" : "target";
    snprintf(text, 512,
             "body=%s aim=%s car_x=%g car_y=%g car_z=%g roll_deg=%g yaw_deg=%g speed=%g boost=%g "
             "delay=%d T=%g %s_x=%g %s_y=%g %s_z=%g",
             bodies[body], aims[aim], x, y, z, roll, place == 1 ? 90 : 180 * draws[4],
             1500 * draws[5], 60 * draws[6], (int)(3 * draws[7]), 0.3 + 1.7 * draws[8], target,
             fmin(x + 200, 3900) - 600 * draws[9], target, y + 300 * draws[10], target,
             100 + 500 * draws[11]);
}

static void random_plays_are_finite_and_burn_what_they_say(void **state) {
    (void)state;
    uint64_t seed = 14;
    int yeses = 0;
    for (int i = 0; i < 60; i++) {
        char assignments[512];
        draw_case(&seed, assignments);
        rlreach_flight *play = play_of(assignments);
        size_t rows = rlreach_flight_rows(play);
        for (size_t cell = 0; cell < rows * RECORDING_WIDTH; cell++)
            if (!isfinite(rlreach_flight_table(play)[cell]))
                fail_msg("%s: row %zu is not finite", assignments, cell / RECORDING_WIDTH);
        double burnt = cell_of(play, 0, "boost") - cell_of(play, rows - 1, "boost");
        bool reachable = fact(play, "reachable") > 0;
        if (reachable && fabs(burnt - fact(play, "boost_used")) > 0.01)
            fail_msg("%s burns %g, not %g", assignments, burnt, fact(play, "boost_used"));
        yeses += reachable;
        rlreach_flight_free(play);
    }
    assert_in_range(yeses, 1, 59);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_cases_hold),
        cmocka_unit_test(a_touch_is_not_a_goal),
        cmocka_unit_test(more_choice_keeps_a_yes),
        cmocka_unit_test(a_jolt_that_cannot_be_avoided_rules_nothing_out),
        cmocka_unit_test(a_barred_move_takes_its_plays_with_it),
        cmocka_unit_test(threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(neighbours_change_no_bit),
        cmocka_unit_test(a_quaternion_gives_the_answer_of_its_angles),
        cmocka_unit_test(a_delay_keeps_the_last_controls),
        cmocka_unit_test(an_aerial_costs_no_more_than_flying_at_once),
        cmocka_unit_test(a_car_that_has_just_jumped_has_one_jump_left),
        cmocka_unit_test(a_yes_ends_within_the_tolerance),
        cmocka_unit_test(a_no_shows_the_nearest_play),
        cmocka_unit_test(a_longer_search_says_when_its_play_works),
        cmocka_unit_test(a_target_under_the_floor_is_called_outside),
        cmocka_unit_test(random_plays_are_finite_and_burn_what_they_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
