// An intercept is the first yes of the dense map, whatever the threads and the calls before it.
#include <math.h>

#include "support/random.h"
#include "support/sweeps.h"

enum { CASES = 37, TIMES = 11, INPUTS = 3 };
static const char *const names[] = {"speed", "ball_x", "ball_z", "T"};

typedef struct {
    double T;
    uint8_t shot;
    float boost;
} Answer;

static Answer first_by_solve(const Config *config, const double *const values[], size_t index,
                             const double times[]) {
    uint8_t shots[TIMES];
    float boosts[TIMES];
    const double *own[] = {values[0] + index, values[1] + index, values[2] + index, times};
    assert_int_equal(rlreach_solve(config, TIMES, INPUTS + 1, names, own, (size_t[]){0, 0, 0, 1},
                                   (void *[]){shots, boosts}, NULL, NULL),
                     RLREACH_OK);
    Answer first = {NAN, 0, NAN};
    for (size_t i = 0; i < TIMES; i++)
        if (shots[i] && !(times[i] > first.T))
            first = (Answer){times[i], shots[i], boosts[i]};
    return first;
}

// Returns how many cases have a time.
static int check_one_call(rlreach_interceptor *interceptor, const Config *config, uint64_t *seed,
                          int threads) {
    double speed[CASES], x[CASES], z[CASES], times[TIMES], T[CASES];
    for (size_t i = 0; i < CASES; i++) {
        speed[i] = uniform(seed, 0, 1500);
        x[i] = uniform(seed, 200, 2200);
        z[i] = uniform(seed, 93, 400);
    }
    for (size_t i = 0; i < TIMES; i++)
        times[i] = uniform(seed, 0, 0.8);
    const double *values[] = {speed, x, z};
    uint8_t shots[CASES];
    float boosts[CASES];
    rlreach_run *run = rlreach_run_new();
    rlreach_run_set_threads(run, threads);
    assert_int_equal(rlreach_interceptor_set_times(interceptor, 0, times, TIMES, NULL), RLREACH_OK);
    assert_int_equal(
        rlreach_intercept(interceptor, CASES, values, T, (void *[]){shots, boosts}, run, NULL),
        RLREACH_OK);
    rlreach_run_free(run);
    int found = 0;
    for (size_t i = 0; i < CASES; i++) {
        Answer expected = first_by_solve(config, values, i, times);
        assert_memory_equal(&T[i], &expected.T, sizeof T[i]);
        assert_int_equal(shots[i], expected.shot);
        assert_memory_equal(&boosts[i], &expected.boost, sizeof boosts[i]);
        found += shots[i] > 0;
    }
    return found;
}

static void an_intercept_is_the_first_yes_of_solve(void **state) {
    (void)state;
    uint64_t seed = 8;
    Config *config = rlreach_config_new();
    assert_int_equal(rlreach_config_set(config, "model", "flown", NULL), RLREACH_OK);
    assert_int_equal(rlreach_config_set(config, "maps", "shot,boost_used", NULL), RLREACH_OK);
    rlreach_interceptor *interceptor;
    assert_int_equal(
        rlreach_interceptor_new(config, INPUTS, names, (size_t[]){1, 1, 1}, &interceptor, NULL),
        RLREACH_OK);
    for (int call = 0; call < 3; call++)
        assert_in_range(check_one_call(interceptor, config, &seed, call == 1 ? 3 : 1), 3,
                        CASES - 3);
    rlreach_interceptor_free(interceptor);

    assert_int_equal(rlreach_interceptor_new(config, INPUTS + 1, names, (size_t[]){1, 1, 1, 1},
                                             &interceptor, NULL),
                     RLREACH_BAD_INPUT);
    assert_null(interceptor);
    rlreach_config_free(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_intercept_is_the_first_yes_of_solve)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
