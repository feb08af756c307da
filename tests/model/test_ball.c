// The ball: its tick, the paths that the prediction remembers, and what the aims ask of it.
#include <stdlib.h>
#include <string.h>

#include "model/shared/ball_paths.h"
#include "model/world/ball.h"
#include "run/sink.h"
#include "support/game_cases.h"
#include "support/random.h"

#define PATH_MAPS "[target_x, target_y, target_z, target_vx, target_vy, target_vz]"
enum { MAPS = 6, BALLS = 37, TICKS = 400, T_COLUMN = BALL_FLOATS };

typedef double Row[BALL_FLOATS + 1];

static void draw_ball(Row row, uint64_t *seed) {
    static const double most[BALL_FLOATS] = {3300, 4200, 1500, 3000, 3000, 1500, 5, 5, 5};
    for (int i = 0; i < BALL_FLOATS; i++)
        row[i] = (float)uniform(seed, i == 2 ? 93 : -most[i], most[i]);
}

static Vec vec_at(const double *parts) {
    return vec_splat((float)parts[0], (float)parts[1], (float)parts[2]);
}

// The same ball in every lane, so that no other can bear on it.
static void step_alone(const Row row, float path[TICKS][MAPS]) {
    const Arena arena = arena_of(ARENA_SOCCAR);
    Ball ball = {vec_at(row), vec_at(row + BALL_VELOCITY), vec_at(row + BALL_SPIN)};
    for (int tick = 0; tick < TICKS; tick++) {
        Vec at = ball.position, velocity = ball.velocity;
        const float state[] = {at.x[0],       at.y[0],       at.z[0],
                               velocity.x[0], velocity.y[0], velocity.z[0]};
        memcpy(path[tick], state, sizeof state);
        ball_tick(&ball, &arena, splat(-650), splat(BALL_RADIUS));
    }
}

// Returns the maps one after another.
static float *predict_rows(Row rows[], size_t count) {
    const char *names[T_COLUMN + 1];
    const double *values[T_COLUMN + 1];
    size_t strides[T_COLUMN + 1];
    for (int i = 0; i <= T_COLUMN; i++) {
        names[i] = input_of(i == T_COLUMN ? F_T : F_BALL_X + i)->name;
        values[i] = &rows[0][i];
        strides[i] = T_COLUMN + 1;
    }
    float *results = calloc(MAPS * count, sizeof *results);
    void *maps[MAPS];
    for (size_t i = 0; i < MAPS; i++)
        maps[i] = results + i * count;
    Config *config = rlreach_config_new();
    assert_int_equal(rlreach_config_set(config, "model", "game", NULL), RLREACH_OK);
    assert_int_equal(rlreach_config_set(config, "maps", PATH_MAPS, NULL), RLREACH_OK);
    Run one_thread = {.threads = 1};
    assert_int_equal(
        rlreach_solve(config, count, T_COLUMN + 1, names, values, strides, maps, &one_thread, NULL),
        RLREACH_OK);
    rlreach_config_free(config);
    return results;
}

enum { BALL_BY_BALL, TICK_BY_TICK, BACKWARDS, SHUFFLED, ORDERS, CASES = BALLS * TICKS };

// A case's place among those that go ball by ball.
static size_t case_in_order(int order, size_t row) {
    return order == BALL_BY_BALL   ? row
           : order == TICK_BY_TICK ? row % BALLS * TICKS + row / BALLS
           : order == BACKWARDS    ? CASES - 1 - row
                                   : row * 7919 % CASES;
}

static void check_every_order(void) {
    static Row balls[BALLS], rows[CASES];
    static float paths[BALLS][TICKS][MAPS];
    uint64_t seed = 1;
    for (int ball = 0; ball < BALLS; ball++) {
        draw_ball(balls[ball], &seed);
        step_alone(balls[ball], paths[ball]);
    }
    for (int order = 0; order < ORDERS; order++) {
        for (size_t row = 0; row < CASES; row++) {
            memcpy(rows[row], balls[case_in_order(order, row) / TICKS], sizeof(Row));
            rows[row][T_COLUMN] = (double)(case_in_order(order, row) % TICKS) / TICK_RATE;
        }
        float *maps = predict_rows(rows, CASES);
        for (size_t i = 0; i < (size_t)MAPS * CASES; i++) {
            size_t index = case_in_order(order, i % CASES);
            assert_true(maps[i] == paths[index / TICKS][index % TICKS][i / CASES]);
        }
        free(maps);
    }
}

static void a_path_depends_on_neither_order_nor_neighbours(void **state) {
    (void)state;
    on_each_instruction_set(check_every_order);
}

// There are more balls than a thread remembers, and each comes twice, between two ticks.
static void forgetting_changes_no_value(void **state) {
    (void)state;
    enum { MANY = 70000, ROWS = 2 * MANY };
    Row *rows = calloc(ROWS, sizeof *rows);
    for (size_t row = 0; row < ROWS; row++) {
        rows[row][0] = (double)(row % MANY) / 32;
        rows[row][2] = 500;
        rows[row][BALL_VELOCITY] = TICK_RATE;
        rows[row][T_COLUMN] = (row < MANY ? 0.5 : 2.5) / TICK_RATE;
    }
    float *x = predict_rows(rows, ROWS);
    for (size_t row = 0; row < ROWS; row++)
        assert_between(x[row] - rows[row][0] - rows[row][T_COLUMN] * TICK_RATE, -0.005, 0.005);
    free(x);
    free(rows);
}

// The arena changes between two calls, which shows where the second starts from.
static void a_path_goes_on_from_where_it_stopped(void **state) {
    (void)state;
    StageMemory memory = {calloc(PER_ISA(ball_paths_bytes)(2), 1), 2};
    BallPaths *paths = PER_ISA(ball_paths_in)(memory);
    const Launch launch = {{3000, 0, 1000, 2000}, 0, BALL_RADIUS};
    Path *path = PER_ISA(path_of)(paths, &launch);
    const Sample *through_wall = PER_ISA(ask_for_sample)(paths, path, 120);
    PER_ISA(take_samples)(paths, ARENA_NONE);
    assert_between(through_wall->ball[0], 4900, 5000);
    assert_ptr_equal(PER_ISA(path_of)(paths, &launch), path);
    assert_ptr_equal(PER_ISA(ask_for_sample)(paths, path, 120), through_wall);

    PER_ISA(make_room)(paths, false);
    const Sample *next = PER_ISA(ask_for_sample)(paths, path, 121);
    PER_ISA(take_samples)(paths, ARENA_SOCCAR);
    assert_between(next->ball[0], 4096, 5000);
    free(memory.bytes);
}

static double map_in(const char *model, const char *map, const char *inputs) {
    char text[512] = "";
    APPEND(text, "{model: %s, maps: [%s], %s}", model, map, inputs);
    Swept swept = sweep_text(text, 1);
    double value = named_at(&swept, map, 0);
    swept_free(&swept);
    return value;
}

#define SIDEWAYS "ball_z: 93.15, ball_vx: 3000, T: 3, arena: "

static void a_ball_falls_bounces_and_comes_to_rest(void **state) {
    (void)state;
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: 1"), 674, 678);
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: -1"), 1000, 1000);
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: 121, now: 120"), 674, 678);
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: 1, gravity: 0"), 1000, 1000);
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: 30"), 91.2, 93.2);
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: 30, arena: none"), 91.2, 93.2);
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: 30, ball_radius: 200"), 199.9,
                   204.1);
    assert_between(map_in("game", "target_z", "ball_z: 1000, T: 30, ball_radius: 0"), -0.1, 0.1);
    assert_between(map_in("game", "target_vx", "ball_z: 1000, ball_vx: 9000, T: 0.01"), 5990,
                   6000.1);
    assert_between(map_in("game", "target_x", SIDEWAYS "none"), 7000, 9000);
    assert_between(map_in("game", "target_x", SIDEWAYS "hoops"), -2967, 2967);
}

static void no_ball_leaves_the_arena(void **state) {
    (void)state;
    enum { COUNT = 400 };
    static Row rows[COUNT];
    uint64_t seed = 2;
    for (size_t row = 0; row < COUNT; row++) {
        draw_ball(rows[row], &seed);
        for (int i = BALL_VELOCITY; i < BALL_SPIN; i++)
            rows[row][i] *= 2;
        rows[row][T_COLUMN] = uniform(&seed, 0, 10);
    }
    float *maps = predict_rows(rows, COUNT);
    const Arena arena = arena_of(ARENA_SOCCAR);
    for (size_t row = 0; row < COUNT; row++) {
        Vec place = vec_splat(maps[row], maps[COUNT + row], maps[(size_t)2 * COUNT + row]);
        assert_between(PER_ISA(nearest_facet)(&arena, &place).height[0], 40, 1024);
    }
    free(maps);
}

// By 3 s this shot has come back out of the goal, high over the field.
#define SHOT "ball_y: 4000, ball_z: 93.15, ball_vy: 4000, car_y: 1500, yaw_deg: 90, "

static void a_ball_that_has_scored_is_out_of_play(void **state) {
    (void)state;
    static const char *const aims[] = {"none", "any", "blue",
                                       "{left: [1, 0, 0], right: [0, 0, 0]}"};
    assert_between(map_in("game", "target_y", SHOT "T: 3"), 0, 5000);
    for (Model model = 0; model < MODEL_COUNT; model++)
        for (size_t i = 0; i < COUNT_OF(aims); i++) {
            char inputs[256] = "";
            APPEND(inputs, SHOT "T: 3, aim: %s", aims[i]);
            assert_true((int)map_in(model_names[model], "reason", inputs) & REASON_ARENA);
            assert_false(map_in(model_names[model], "drivable", inputs) > 0);
        }
    assert_false((int)map_in("ideal", "reason", SHOT "T: 0.3") & REASON_ARENA);
}

static void a_ball_beyond_a_wall_is_out_of_reach(void **state) {
    (void)state;
    const char *in_corner = "aim: any, ball_x: 3900, ball_y: 4900, ball_z: 93, T: 6";
    assert_between(map_in("game", "target_x", in_corner), 3900, 3900);
    assert_false(map_in("game", "reachable", in_corner) > 0);
    assert_false(map_in("flown", "reachable", in_corner) > 0);
}

static void each_model_has_its_own_radius_and_goal_line(void **state) {
    (void)state;
    const char *ahead = "aim: any, target_x: 1000, target_z: 17.01, T: 2";
    assert_between(map_in("ideal", "contact_x", ahead), 907.24, 907.26);
    assert_between(map_in("game", "contact_x", ahead), 908.74, 908.76);
    const char *on_line = "aim: any, car_y: 4500, yaw_deg: 90, target_y: 5214, target_z: 93, T: 2";
    assert_false(map_in("ideal", "drivable", on_line) > 0);
    assert_true(map_in("game", "drivable", on_line) > 0);
    const char *bounced = "ball_z: 500, ball_vx: 2500, T: 3";
    assert_true(map_in("ideal", "target_z", bounced) == map_in("game", "target_z", bounced));
}

static void steer_stays_in_the_arena(void **state) {
    (void)state;
    const Arena arena = arena_of(ARENA_SOCCAR);
    for (Aim aim = AIM_ORANGE; aim < AIM_POSTS; aim++) {
        char text[512] = "";
        APPEND(text,
               "{model: game, aim: %s, maps: [steer_x, steer_y, steer_z], T: 1, "
               "car_x: [-3000, 500], car_y: [-4000, 0, 4900], target_x: '-3900:3900:650', "
               "target_y: '-5100:5100:850', target_z: [93, 600, 1900]}",
               aim_names[aim]);
        Swept swept = sweep_text(text, 1);
        for (size_t cell = 0; cell < rlreach_plan_cells(swept.plan); cell++) {
            Vec point = vec_at((double[]){named_at(&swept, "steer_x", cell),
                                          named_at(&swept, "steer_y", cell),
                                          named_at(&swept, "steer_z", cell)});
            assert_between(PER_ISA(nearest_facet)(&arena, &point).height[0], 10, 1024);
        }
        swept_free(&swept);
    }
}

static void only_named_aims_make_room_for_the_ball(void **state) {
    (void)state;
    const char *straight = "aim: orange, car_y: 2000, target_y: 3000, target_z: 17.01, T: 1";
    assert_between(map_in("game", "approach_y", straight), 1, 1);
    const char *at_post =
        "aim: orange, car_x: 790, target_x: 790, target_y: 3000, target_z: 93, T: 1";
    assert_between(map_in("ideal", "approach_x", at_post), 0, 0);
    assert_between(map_in("game", "approach_x", at_post), -0.05, -0.01);
    const char *high = "aim: orange, car_y: 2000, target_y: 3000, target_z: 1000, T: 1";
    assert_between(map_in("ideal", "approach_z", high), 0.6, 0.8);
    assert_between(map_in("game", "approach_z", high), -0.3, -0.2);
    const char *own = "aim: {left: [90, 5000, 0], right: [-90, 5000, 0]}, ball_radius: 90, "
                      "car_x: 3000, target_x: -3900, target_z: 900, T: 1";
    assert_true(map_in("ideal", "steer_y", own) == map_in("game", "steer_y", own));
}

static void a_ball_is_given_whole_and_without_a_target(void **state) {
    (void)state;
    assert_refused("{model: game, ball_vx: 5, T: 1}", "the ball needs `ball_z`");
    assert_refused("{model: game, ball_z: 93, target_x: 5, T: 1}",
                   "cannot be given with `target_x`");
    assert_refused("{model: game, ball_z: 93, target_vz: 5, T: 1}", "given with `target_vz`");
    assert_refused("{model: game, T: 1}", "give `ball_z` instead");
    assert_refused("{model: game, target_z: 93, T: 1, maps: [target_z]}", "not predicted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_depends_on_neither_order_nor_neighbours),
        cmocka_unit_test(forgetting_changes_no_value),
        cmocka_unit_test(a_path_goes_on_from_where_it_stopped),
        cmocka_unit_test(a_ball_falls_bounces_and_comes_to_rest),
        cmocka_unit_test(no_ball_leaves_the_arena),
        cmocka_unit_test(a_ball_that_has_scored_is_out_of_play),
        cmocka_unit_test(a_ball_beyond_a_wall_is_out_of_reach),
        cmocka_unit_test(each_model_has_its_own_radius_and_goal_line),
        cmocka_unit_test(steer_stays_in_the_arena),
        cmocka_unit_test(only_named_aims_make_room_for_the_ball),
        cmocka_unit_test(a_ball_is_given_whole_and_without_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
