#include "support/sweeps.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config/read_config.h"
#include "support/system.h"

const char *scratch_path(const char *name) {
    static char paths[4][256];
    static size_t calls;
    static const char *folder;
    folder = folder ? folder : make_scratch_folder();
    assert_non_null(folder);
    char *path = paths[calls++ % 4];
    path[0] = '\0';
    append(path, sizeof paths[0], "%s/%s", folder, name);
    return path;
}

void write_scratch(const char *name, const char *text) {
    FILE *file = fopen(scratch_path(name), "wb");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

Status plan_text(Swept *swept, const char *text) {
    *swept = (Swept){.config = rlreach_config_new()};
    const char *file = pool_copy_text(&swept->config->pool, scratch_path("test.yaml"));
    TRY(read_config_text(swept->config, text, strlen(text), file, &swept->error));
    return rlreach_plan_new(swept->config, &swept->plan, &swept->error);
}

void sweep_planned(Swept *swept, int threads) {
    for (size_t i = 0; i < rlreach_variable_count(swept->plan); i++) {
        if (rlreach_variable_values(swept->plan, i))
            continue;
        size_t bytes = rlreach_variable_size(swept->plan, i) *
                       type_size(rlreach_variable_type(swept->plan, i));
        swept->arrays[i] = malloc(bytes);
        assert_non_null(swept->arrays[i]);
        memset(swept->arrays[i], 0x5A, bytes); // so that an unwritten cell shows
    }
    swept->run = rlreach_run_new();
    rlreach_run_set_threads(swept->run, threads);
    if (rlreach_sweep(swept->plan, swept->arrays, swept->run, &swept->error) != RLREACH_OK)
        fail_msg("%s", swept->error.message);
}

Swept sweep_text(const char *text, int threads) {
    Swept swept;
    if (plan_text(&swept, text) != RLREACH_OK)
        fail_msg("%s\n%s", swept.error.message, text);
    sweep_planned(&swept, threads);
    return swept;
}

void swept_free(Swept *swept) {
    for (size_t i = 0; i < MAX_VARIABLES; i++)
        free(swept->arrays[i]);
    rlreach_run_free(swept->run);
    rlreach_plan_free(swept->plan);
    rlreach_config_free(swept->config);
}

size_t variable_named(const Swept *swept, const char *name) {
    for (size_t i = 0; i < rlreach_variable_count(swept->plan); i++)
        if (strcmp(rlreach_variable_name(swept->plan, i), name) == 0)
            return i;
    fail_msg("no variable %s", name);
    return 0;
}

size_t size_named(const Swept *swept, const char *name) {
    return rlreach_variable_size(swept->plan, variable_named(swept, name));
}

double element(const Swept *swept, size_t variable, size_t index) {
    const double *values = rlreach_variable_values(swept->plan, variable);
    const void *array = values ? values : swept->arrays[variable];
    switch (rlreach_variable_type(swept->plan, variable)) {
    case RLREACH_FLOAT:
        return ((const float *)array)[index];
    case RLREACH_DOUBLE:
        return ((const double *)array)[index];
    case RLREACH_COUNT:
        return (double)((const int64_t *)array)[index];
    case RLREACH_WIDE_CODE:
        return ((const uint16_t *)array)[index];
    default:
        return ((const uint8_t *)array)[index];
    }
}

size_t index_at_cell(const Swept *swept, size_t variable, size_t cell) {
    const Problem *problem = &swept->plan->problem;
    size_t index = 0, stride = 1;
    for (int axis = problem->axis_count - 1; axis >= 0; axis--) {
        if (rlreach_variable_axes(swept->plan, variable) >> axis & 1) {
            index += cell % problem->lengths[axis] * stride;
            stride *= problem->lengths[axis];
        }
        cell /= problem->lengths[axis];
    }
    return index;
}

double at_cell(const Swept *swept, size_t variable, size_t cell) {
    return element(swept, variable, index_at_cell(swept, variable, cell));
}

void assert_same_outputs(const Swept *a, const Swept *b) {
    assert_int_equal(rlreach_variable_count(a->plan), rlreach_variable_count(b->plan));
    for (size_t i = 0; i < rlreach_variable_count(a->plan); i++) {
        size_t bytes =
            rlreach_variable_size(a->plan, i) * type_size(rlreach_variable_type(a->plan, i));
        assert_int_equal(rlreach_variable_size(a->plan, i), rlreach_variable_size(b->plan, i));
        if (a->arrays[i] && memcmp(a->arrays[i], b->arrays[i], bytes) != 0)
            fail_msg("%s differs", rlreach_variable_name(a->plan, i));
    }
}

void assert_refused(const char *text, const char *phrase) {
    Swept swept;
    Status status = plan_text(&swept, text);
    if (status != RLREACH_BAD_INPUT || !strstr(swept.error.message, phrase))
        fail_msg("wanted a refusal with \"%s\", but got status %d and \"%s\" for\n%.300s", phrase,
                 status, swept.error.message, text);
    swept_free(&swept);
}

void on_each_instruction_set(void (*test)(void)) {
    const Kernels *sets[4];
    supported_kernels(sets);
    for (size_t i = 0; sets[i]; i++) {
        force_isa(sets[i]->name);
        test();
    }
    force_isa(NULL);
}
