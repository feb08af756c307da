// Sweeps into memory from a config's text, through the public interface.
#ifndef SUPPORT_SWEEPS_H
#define SUPPORT_SWEEPS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "plan/plan.h"

#define MAX_VARIABLES (MAX_TABLES + INPUT_COUNT + 1 + MAX_OUTPUTS)

typedef struct {
    Config *config;
    Plan *plan;
    rlreach_run *run;
    void *arrays[MAX_VARIABLES];
    Error error;
} Swept;

// The text is read as if from the file `test.yaml` in the scratch folder.
Status plan_text(Swept *swept, const char *text);
// Both fail the test unless all goes well.
void sweep_planned(Swept *swept, int threads);
Swept sweep_text(const char *text, int threads);
void swept_free(Swept *swept);

size_t variable_named(const Swept *swept, const char *name);
size_t size_named(const Swept *swept, const char *name);
double element(const Swept *swept, size_t variable, size_t index);
// A variable's value at a cell of the whole sweep, numbered row-major.
double at_cell(const Swept *swept, size_t variable, size_t cell);
size_t index_at_cell(const Swept *swept, size_t variable, size_t cell);

void assert_same_outputs(const Swept *a, const Swept *b);
// The config is refused as bad input, with a message that holds `phrase`.
void assert_refused(const char *text, const char *phrase);

// Runs `test` once for each instruction set of this processor.
void on_each_instruction_set(void (*test)(void));

// A path in a folder that is removed at exit. It lasts until the fourth call from now.
const char *scratch_path(const char *name);
void write_scratch(const char *name, const char *text);

#endif
