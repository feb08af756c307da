// The `game` model's drives: against ticks of the game's throttle, and against sense.
#include <math.h>
#include <stdlib.h>

#include "support/game_cases.h"
#include "support/random.h"

#define BALL "target_z: 92.75; T: 2; "

// The game's rules for a straight line, in small steps.
static double stepped_time(double distance, double speed, double tank, double boost_accel) {
    const double step = 1e-4;
    int steps = 0;
    for (; distance > 0; steps++) {
        double throttle = speed < 1400 ? 1600 - speed * 1440 / 1400 : fmax(16 * (1410 - speed), 0);
        double boost = tank > steps * step * 100 / 3 ? boost_accel * 2975 / 3175 : 0;
        speed = fmin(speed + (throttle + boost) * step, 2300);
        distance -= speed * step;
    }
    return steps * step;
}

static void a_straight_drive_is_as_quick_as_the_throttle_curve(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 300; i++) {
        double distance = pow(10, uniform(&seed, 1, 3.8)),
               speed = uniform(&seed, 0, 2300) * (i % 5 > 0);
        double tank = uniform(&seed, 0, 100) * below(&seed, 2);
        double expected = stepped_time(distance, speed, tank, 1058.33);
        assert_between(game_map("drive_time",
                                BALL "arena: none; moves: none; target_x: %f; speed: %f; boost: %f",
                                distance + 50, speed, tank),
                       expected - 0.01, expected + 0.01);
    }
}

static void a_fast_car_keeps_its_speed_without_boost(void **state) {
    (void)state;
    const char *dash = BALL "car_x: -2000; target_x: 2050; boost: 0; moves: none; speed: %d";
    assert_between(game_map("drive_time", dash, 2200), 4000.0 / 2300, 4001.0 / 2200);
    assert_float_equal(game_map("required_speed", dash, 2200), 2000, 1);
    assert_int_equal(game_map("drivable", dash, 2200), 1);
    assert_int_equal(game_map("drivable", dash, 1410), 0);
}

static void turns_and_headings_take_time(void **state) {
    (void)state;
    const char *run = BALL "speed: %d; yaw_deg: %d; target_y: 2000; car_y: %d; aim: %s";
    double ahead = game_map("drive_time", run, 1000, 90, 0, "none");
    assert_between(game_map("drive_time", run, 1000, 0, 0, "none") - ahead, 0.2, 0.6);
    assert_between(game_map("drive_time", run, 1000, -90, 0, "none") - ahead, 0.8, 1.8);
    assert_between(game_map("drive_time", run, -1000, 90, 0, "none") - ahead, 0.5, 1);
    assert_between(game_map("drive_time", run, 1000, -90, 4000, "orange") - ahead, 0.6, 1.6);
    assert_between(game_map("drive_time", BALL "target_x: 30; speed: 1000"), 0, 0);
}

static void a_drive_starts_and_ends_in_the_arena(void **state) {
    (void)state;
    const char *cases[] = {BALL "target_x: 4200", BALL "target_x: 3900; target_y: 4900",
                           BALL "car_x: 4200; yaw_deg: 180"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_between(game_map("drive_time", "%s", cases[i]), INFINITY, INFINITY);
        assert_between(game_map("drive_time", "arena: none; %s", cases[i]), 1, 6);
    }
}

static void a_car_drives_on_from_a_wall_a_goal_or_the_air(void **state) {
    (void)state;
    assert_between(game_map("drive_time", BALL "car_x: 3800; speed: 1400"), 2.4, 3.6);
    assert_between(game_map("drive_time", BALL "car_z: 21; speed: 1400; boost: 0; target_x: 1500"),
                   0.9, 1.2);
    assert_int_equal(game_map("drivable", BALL "car_y: -5600; yaw_deg: 90; target_y: -4000"), 1);
}

static void more_boost_never_slows_a_drive(void **state) {
    (void)state;
    const char *near =
        BALL "aim: orange; yaw_deg: 90; speed: 1000; target_x: 250; target_y: 350; boost: %d";
    for (int boost = 0; boost < 100; boost += 10)
        assert_between(game_map("drive_time", near, boost + 10), 0.5,
                       game_map("drive_time", near, boost));
}

static void a_ball_beside_the_car_has_no_sliver(void **state) {
    (void)state;
    for (int y = 150; y < 600; y += 10)
        assert_float_equal(game_map("drive_time", BALL "target_y: %d", y),
                           game_map("drive_time", BALL "target_y: %d", y + 10), 0.1);
}

static void shot_is_the_simplest_that_works(void **state) {
    (void)state;
    const struct {
        const char *lines;
        int shot;
    } cases[] = {
        {"target_z: 93; T: 2", SHOT_GROUND},
        {"target_z: 250; T: 2", SHOT_JUMP},
        {"target_z: 500; T: 2", SHOT_DOUBLE_JUMP},
        {"target_z: 700; T: 2", SHOT_AERIAL},
        {"target_z: 500; T: 2; jumps: 1", SHOT_AERIAL},
        {"target_z: 250; T: 2; jumps: 0", SHOT_NONE},
        {"target_z: 700; T: 2; gravity: -325", SHOT_DOUBLE_JUMP},
        {"target_z: 290; T: 0.5", SHOT_DOUBLE_JUMP},
        {"target_z: 500; T: 0.5", SHOT_NONE},
        {"target_z: 93; T: 0.1", SHOT_NONE},
        {"target_z: -200; T: 2", SHOT_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Swept swept = sweep_game("speed: 500; target_x: 300; %s", cases[i].lines);
        int shot = (int)named_at(&swept, "shot", 0);
        if (shot != cases[i].shot)
            fail_msg("shot is %d, not %d, for %s", shot, cases[i].shot, cases[i].lines);
        assert_int_equal(named_at(&swept, "drivable", 0), shot > SHOT_NONE && shot < SHOT_AERIAL);
        swept_free(&swept);
    }
}

static void a_car_out_of_time_cannot_drive(void **state) {
    (void)state;
    for (int T = -1; T <= 0; T++) {
        assert_int_equal(game_map("drivable", "target_z: 17; T: %d", T), 0);
        assert_between(game_map("required_speed", "target_z: 17; T: %d", T), INFINITY, INFINITY);
    }
}

static void open_ground_always_has_a_route(void **state) {
    (void)state;
    Swept swept =
        sweep_game(BALL "aim: orange; speed: [0, 900, 2300]; yaw_deg: '0:330:30'; boost: [0, 100]; "
                        "target_x: '-900:900:75'; target_y: '-900:900:75'");
    size_t drive_time = variable_named(&swept, "drive_time");
    for (size_t k = 0; k < size_named(&swept, "drive_time"); k++)
        assert_between(element(&swept, drive_time, k), 0, 6);
    swept_free(&swept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_drive_is_as_quick_as_the_throttle_curve),
        cmocka_unit_test(a_fast_car_keeps_its_speed_without_boost),
        cmocka_unit_test(turns_and_headings_take_time),
        cmocka_unit_test(a_drive_starts_and_ends_in_the_arena),
        cmocka_unit_test(a_car_drives_on_from_a_wall_a_goal_or_the_air),
        cmocka_unit_test(more_boost_never_slows_a_drive),
        cmocka_unit_test(a_ball_beside_the_car_has_no_sliver),

        cmocka_unit_test(shot_is_the_simplest_that_works),
        cmocka_unit_test(a_car_out_of_time_cannot_drive),
        cmocka_unit_test(open_ground_always_has_a_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
