// Each allocation fails in turn. The Makefile links this suite with --wrap, and with libyaml and
// libcsv inside it where it can, so that theirs fail too. HDF5's own do not.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/sweeps.h"

static atomic_long until_failure = -1, live;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_realloc(void *old, size_t size);
void __real_free(void *data);

void *__wrap_realloc(void *old, size_t size) {
    // libcsv asks again for half as much, and would get by on that.
    static _Thread_local size_t refused;
    bool retry = until_failure < 0 && refused > 1 && size == refused / 2;
    refused = until_failure-- == 0 || retry ? size : 0;
    if (refused)
        return NULL;
    live += !old;
    return __real_realloc(old, size);
}

void *__wrap_malloc(size_t size) {
    return __wrap_realloc(NULL, size);
}

void *__wrap_calloc(size_t count, size_t size) {
    void *data = __wrap_malloc(count * size);
    return data ? memset(data, 0, count * size) : NULL;
}

char *__wrap_strdup(const char *text) {
    char *copy = __wrap_malloc(strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void __wrap_free(void *data) {
    live -= data != NULL;
    __real_free(data);
}
// NOLINTEND(bugprone-reserved-identifier)

static Status sweep_and_merge(Config *config, Plan **plan, rlreach_run *run, Error *error) {
    TRY(rlreach_config_read(config, scratch_path("small.yaml"), error));
    TRY(rlreach_config_set(config, "boost", "30,60", error));
    TRY(rlreach_plan_new(config, plan, error));
    const char *parts[] = {scratch_path("1.h5"), scratch_path("2.h5")};
    rlreach_run_set_force(run, true);
    for (int shard = 1; shard <= 2; shard++) {
        rlreach_run_set_shard(run, shard, 2);
        TRY(rlreach_sweep_to_file(*plan, parts[shard - 1], run, error));
    }
    return rlreach_merge(parts, 2, scratch_path("whole.h5"), run, error);
}

static Status intercept_once(Config *config, Error *error) {
    TRY(rlreach_config_set(config, "model", "flown", error));
    TRY(rlreach_config_set(config, "T", "0.01:8:0.01", error));
    rlreach_interceptor *interceptor;
    TRY(rlreach_interceptor_new(config, 1, (const char *[]){"ball_z"}, (size_t[]){1}, &interceptor,
                                error));
    double height = 93, T;
    Status status =
        rlreach_intercept(interceptor, 1, (const double *[]){&height}, &T, NULL, NULL, error);
    rlreach_interceptor_free(interceptor);
    return status;
}

static Status small_run(Error *error) {
    Config *config = rlreach_config_new();
    rlreach_run *run = rlreach_run_new();
    Plan *plan = NULL;
    Status status = config && run ? intercept_once(config, error) : OUT_OF_MEMORY(error);
    if (status == RLREACH_OK)
        status = sweep_and_merge(config, &plan, run, error);
    rlreach_plan_free(plan);
    rlreach_run_free(run);
    rlreach_config_free(config);
    return status;
}

static void each_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    (void)state;
    write_scratch("states.csv", "car_z,car_vz,note\n300,200,a\n400,,b\n");
    write_scratch("small.yaml",
                  "model: ideal\ntables: {state: states.csv}\ntarget_z: &z [500, 700]\n"
                  "target_x: *z\nT: '1:3:1'\nt_b: '0:1:0.5'\nmaps: [feasible]\n"
                  "summaries: {first: {min: T, where: feasible, over: [T, t_b]}}\n");
    long allocation = 0;
    for (bool failed = true; failed; allocation++) {
        Error error = {""};
        long before = live;
        until_failure = allocation;
        Status status = small_run(&error);
        failed = until_failure < 0;
        until_failure = -1;
        if (status != (failed ? RLREACH_FAILED : RLREACH_OK) || live != before)
            fail_msg("allocation %ld: status %d, %ld leaked: %s", allocation, status, live - before,
                     error.message);
        assert_int_equal(strstr(error.message, "out of memory") != NULL, failed);
        assert_int_equal(access(scratch_path("whole.h5"), F_OK) != 0, failed);
    }
    assert_true(allocation > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
