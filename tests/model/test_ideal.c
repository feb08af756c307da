// The `ideal` model against recorded cases, a double-precision oracle and Newton's laws.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/ideal_rows.h"
#include "support/random.h"
#include "support/sweeps.h"

#define ALL_MAPS                                                                                   \
    "[feasible, drivable, reason, boost_cost, accel, turn_angle, turn_time, t_b_min, t_b_max, "    \
    "face_x, face_y, face_z, arrival_speed, required_speed, approach_x, approach_y, approach_z, "  \
    "contact_x, contact_y, contact_z, steer_x, steer_y, steer_z]"
#define RELATIVE 2e-4
#define ROUNDING_UU 0.004 // what float32 loses on a gap between points of a field

static Config *config_with_aim(const char *aim) {
    Config *config = rlreach_config_new();
    assert_int_equal(rlreach_config_set(config, "model", "ideal", NULL), RLREACH_OK);
    assert_int_equal(rlreach_config_set(config, "aim", aim, NULL), RLREACH_OK);
    assert_int_equal(rlreach_config_set(config, "maps", ALL_MAPS, NULL), RLREACH_OK);
    return config;
}

// Replaces each case's maps with the product's. Either every t_b is NaN or none is.
static void solve_in_floats(IdealCase cases[], size_t count, const char *aim) {
    const char *names[INPUT_COUNT];
    const double *values[INPUT_COUNT];
    size_t strides[INPUT_COUNT], inputs = 0;
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (field != F_SPEED && (field < F_CAR_QW || field > F_CAR_QZ) &&
            (field < F_BALL_X || field > F_BALL_WZ) && !isnan(cases->at[field])) {
            names[inputs] = input_of(field)->name;
            values[inputs] = &cases->at[field];
            strides[inputs++] = sizeof *cases / sizeof(double);
        }
    Config *config = config_with_aim(aim);
    void *maps[MAP_COUNT] = {0};
    for (size_t i = 0; i < config->map_count; i++)
        maps[i] = calloc(count, sizeof(float));
    Error error;
    if (rlreach_solve(config, count, inputs, names, values, strides, maps, NULL, &error))
        fail_msg("%s", error.message);
    for (size_t i = 0; i < config->map_count; i++) {
        Field field = config->maps[i];
        for (size_t k = 0; k < count; k++)
            cases[k].at[field] = map_of(field)->type == RLREACH_FLOAT
                                     ? ((float *)maps[i])[k]
                                     : (float)((uint8_t *)maps[i])[k];
        free(maps[i]);
    }
    rlreach_config_free(config);
}

static void assert_near(double value, double expected, double floor, Field field) {
    if (value != expected && !(fabs(value - expected) <= RELATIVE * fabs(expected) + floor))
        fail_msg("%s is %.9g, not %.9g", map_of(field)->name, value, expected);
}

typedef struct {
    Field fields[MOST_IDEAL_COLUMNS];
    size_t rows;
} Recorded;

static Status check_recorded_row(void *context, const Row *row, Error *error) {
    (void)error;
    Recorded *recorded = context;
    if (row->line == 1) {
        read_ideal_header(row, recorded->fields);
        return RLREACH_OK;
    }
    IdealCase expected = read_ideal_case(row, recorded->fields);
    IdealCase product = expected, oracle = expected;
    solve_in_floats(&product, 1, row->cells[AIM_COLUMN]);
    solve_in_doubles(&oracle, row->cells[AIM_COLUMN]);
    for (size_t i = FIRST_FIELD_COLUMN; i < row->count; i++) {
        Field field = recorded->fields[i];
        if (field >= FIRST_MAP) {
            assert_near(product.at[field], expected.at[field], 1e-4, field);
            assert_near(oracle.at[field], expected.at[field], 1e-4, field);
        }
    }
    recorded->rows++;
    return RLREACH_OK;
}

static void check_recorded_cases(void) {
    Recorded recorded = {0};
    read_data_rows(IDEAL_CASES, check_recorded_row, &recorded);
    assert_int_equal(recorded.rows, 36);
}

static void recorded_cases_hold(void **state) {
    (void)state;
    on_each_instruction_set(check_recorded_cases);
}

// Half of the targets lie near the coasting path, so that every verdict is common.
static IdealCase random_case(uint64_t *seed, bool automatic) {
    static const double ranges[][3] = {
        {F_CAR_X, -4000, 4000},
        {F_CAR_Y, -5000, 5000},
        {F_CAR_Z, 17, 2000},
        {F_CAR_VX, -1300, 1300},
        {F_CAR_VY, -1300, 1300},
        {F_CAR_VZ, -1000, 1000},
        {F_PITCH, -1.6, 1.6},
        {F_YAW, -6.3, 6.3},
        {F_ROLL, -3.2, 3.2},
        {F_BOOST, 0, 100},
        {F_TARGET_X, -4000, 4000},
        {F_TARGET_Y, -5500, 5500},
        {F_TARGET_Z, 90, 2000},
        {F_T, -0.2, 4},
        {F_T_B, 0, 1.5},
        {F_GRAVITY, -1200, 300},
        {F_BOOST_ACCEL, 500, 3000},
        {F_BOOST_DRAIN, 10, 50},
        {F_MARGIN, 0.7, 1},
        {F_BALL_RADIUS, 0, 150},
    };
    IdealCase one = {0};
    double *at = one.at;
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        at[(int)ranges[i][0]] = uniform(seed, ranges[i][1], ranges[i][2]);
    double reach = below(seed, 2) ? pow(10, uniform(seed, 0, 3.3)) : 0;
    for (int i = 0; i < 3 && reach > 0; i++)
        at[F_TARGET_X + i] = at[F_CAR_X + i] + at[F_CAR_VX + i] * at[F_T] +
                             uniform(seed, -reach, reach) +
                             (i == 2 ? at[F_GRAVITY] * at[F_T] * at[F_T] / 2 : 0);
    at[F_BOOST] *= below(seed, 20) > 0;
    at[F_BOOST_DRAIN] *= below(seed, 10) > 0;
    at[F_T_B] = automatic ? NAN : at[F_T_B];
    return one;
}

// The absolute floor: what that rounding of the gap, or of a time, does to each map.
static double floor_for(const IdealCase *oracle, Field field) {
    double turn = ROUNDING_UU / oracle->gap, w = oracle->burn;
    double turn_time = turn / fmax(sin(oracle->at[F_TURN_ANGLE]), 1e-3) + 1e-5;
    double t_b = isnan(oracle->at[F_T_B]) ? turn_time : 0;
    // The line from the car to a ball close by turns with the rounding too, and swings `steer`.
    const double *at = oracle->at;
    double line =
        ROUNDING_UU / 4 / hypot(at[F_TARGET_X] - at[F_CAR_X], at[F_TARGET_Y] - at[F_CAR_Y]);
    if (field >= F_APPROACH_X)
        return field >= F_STEER_X     ? 0.01 + 8000 * line
               : field >= F_CONTACT_X ? ROUNDING_UU + 150 * line
                                      : 1e-5 + line;
    switch (field) {
    case F_REQUIRED_SPEED:
        return 8000 * line / at[F_T];
    case F_ACCEL:
        return oracle->at[F_ACCEL] * (turn + 2 * t_b / w);
    case F_ARRIVAL_SPEED:
        return 2 * oracle->gap / w * (turn + t_b / w) + 1e-3;
    case F_BOOST_COST:
        return 50 * t_b + 1e-4;
    case F_TURN_TIME:
    case F_T_B_MIN:
        return turn_time;
    default:
        return turn + 1e-5;
    }
}

static size_t compare_with_oracle(const IdealCase *product, const char *aim) {
    IdealCase oracle = *product;
    solve_in_doubles(&oracle, aim);
    if (oracle.gap < 1 || oracle.closest_turn < 1e-5)
        return 0;
    bool clear = oracle.closest_call > 3e-6 + ROUNDING_UU / oracle.gap / 4;
    for (Field field = FIRST_MAP; field < END_OF_MAPS; field++) {
        bool is_number = map_of(field)->type == RLREACH_FLOAT;
        if (is_number && (clear || !isnan(oracle.at[F_T_B])) &&
            (oracle.burn >= 0.01 || oracle.burn < -1e-3))
            assert_near(product->at[field], oracle.at[field],
                        isinf(oracle.at[field]) ? 0 : fabs(floor_for(&oracle, field)), field);
        else if (!is_number && clear)
            assert_int_equal(product->at[field], oracle.at[field]);
    }
    return clear;
}

static void check_random_cases(void) {
    enum { CASES = 4001 };
    static IdealCase cases[CASES];
    uint64_t seed = 1;
    for (int round = 0; round < 2 * AIM_POSTS; round++) {
        const char *aim = aim_names[round / 2];
        for (size_t i = 0; i < CASES; i++)
            cases[i] = random_case(&seed, round % 2);
        solve_in_floats(cases, CASES, aim);
        size_t compared = 0, feasible = 0;
        for (size_t i = 0; i < CASES; i++) {
            compared += compare_with_oracle(&cases[i], aim);
            feasible += cases[i].at[F_FEASIBLE] != 0;
        }
        assert_in_range(compared, CASES * 8 / 10, CASES);
        assert_in_range(feasible, CASES / 20, CASES / 2);
    }
}

static void random_cases_match_the_oracle(void **state) {
    (void)state;
    on_each_instruction_set(check_random_cases);
}

static void check_symmetric_grids(void) {
    for (int round = 0; round < 12; round++) {
        char text[1024] = "";
        APPEND(text,
               "{model: ideal, aim: %s, t_b: %s, car_x: [0, 800], car_y: [-1000, 0, 5213], "
               "car_z: 321.3875, pitch_deg: [-90, 0, 90], yaw_deg: [0, 90, 180], boost: [0, 100], "
               "target_x: [-800, 0, 800], target_y: [-5213, 0, 5213], target_z: [321.3875, 600], "
               "T: [-1, 0, 1e-30, 1], gravity: [0, -650], boost_drain: [0, 33], maps: " ALL_MAPS
               "}",
               round < 10 ? aim_names[round / 2] : "{left: [0, 0, 600], right: [0, 0, 600]}",
               round % 2 ? "auto" : "[0, 1]");
        Swept swept = sweep_text(text, 0);
        for (size_t i = 0; i < rlreach_variable_count(swept.plan); i++)
            for (size_t k = 0; k < rlreach_variable_size(swept.plan, i); k++)
                if (isnan(element(&swept, i, k)))
                    fail_msg("NaN in %s for %s", rlreach_variable_name(swept.plan, i), text);
        swept_free(&swept);
    }
}

static void symmetric_grids_have_no_nan(void **state) {
    (void)state;
    on_each_instruction_set(check_symmetric_grids);
}

static void a_tie_takes_the_left_post(void **state) {
    (void)state;
    for (int right = 1000; right < 3000; right += 100) {
        char text[256] = "";
        APPEND(text,
               "{model: ideal, aim: {left: [1000, 0, 100], right: [0, %d, 100]}, car_x: 1000, "
               "car_y: 1000, target_z: 100, now: 4.4, T: 64.4, maps: approach_x}",
               right);
        Swept swept = sweep_text(text, 0);
        assert_near(element(&swept, variable_named(&swept, "approach_x"), 0), 1, 0, F_APPROACH_X);
        swept_free(&swept);
    }
}

// Steps the plan through time, up to `until`, and returns the case as it then stands.
static IdealCase fly_plan(const IdealCase *plan, double until) {
    enum { STEPS = 100 };
    IdealCase now = *plan;
    double t_b = plan->at[F_T_B], spans[2] = {fmin(t_b, until), fmax(until - t_b, 0)};
    for (int step = 0; step < 2 * STEPS; step++)
        for (int i = 0; i < 3; i++) {
            int burning = step / STEPS;
            double dt = spans[burning] / STEPS;
            double accel = burning * plan->at[F_ACCEL] * plan->at[F_FACE_X + i] +
                           (i == 2) * plan->at[F_GRAVITY];
            now.at[F_CAR_X + i] += (now.at[F_CAR_VX + i] + accel * dt / 2) * dt;
            now.at[F_CAR_VX + i] += accel * dt;
        }
    now.at[F_T] -= until;
    now.at[F_T_B] = fmax(t_b - until, 0);
    return now;
}

static double distance_left(const IdealCase *plan) {
    IdealCase end = fly_plan(plan, plan->at[F_T]);
    const double *at = end.at;
    return hypot(hypot(at[F_CAR_X] - at[F_TARGET_X], at[F_CAR_Y] - at[F_TARGET_Y]),
                 at[F_CAR_Z] - at[F_TARGET_Z]);
}

static void assert_same_plan(const IdealCase *again, const IdealCase *plan, double slack_uu) {
    double w = again->at[F_T] - again->at[F_T_B];
    for (int i = F_FACE_X; i <= F_FACE_Z; i++)
        assert_near(again->at[F_ACCEL] * again->at[i], plan->at[F_ACCEL] * plan->at[i],
                    2 * slack_uu / (w * w), F_ACCEL);
}

static void plans_arrive_and_hold_on_the_way(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int flown = 0; flown < 500;) {
        IdealCase oracle = random_case(&seed, false), product = oracle;
        solve_in_doubles(&oracle, "none");
        if (oracle.at[F_FEASIBLE] == 0 || oracle.gap < 1)
            continue;
        flown++;
        solve_in_floats(&product, 1, "none");
        assert_true(distance_left(&oracle) < 0.001);
        assert_true(distance_left(&product) < 0.01);

        IdealCase later =
            fly_plan(&oracle, oracle.at[F_T_B] * uniform(&seed, 0, 1) * below(&seed, 2) +
                                  oracle.burn * uniform(&seed, 0, 0.8));
        if (fmax(fabs(later.at[F_CAR_VX]),
                 fmax(fabs(later.at[F_CAR_VY]), fabs(later.at[F_CAR_VZ]))) > 5000)
            continue;
        solve_in_doubles(&later, "none");
        assert_same_plan(&later, &oracle, 1e-6);
        solve_in_floats(&later, 1, "none");
        assert_same_plan(&later, &oracle, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recorded_cases_hold),
        cmocka_unit_test(random_cases_match_the_oracle),
        cmocka_unit_test(symmetric_grids_have_no_nan),
        cmocka_unit_test(a_tie_takes_the_left_post),
        cmocka_unit_test(plans_arrive_and_hold_on_the_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
