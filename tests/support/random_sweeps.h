// Configs of random shape, for properties that must hold for all.
#ifndef SUPPORT_RANDOM_SWEEPS_H
#define SUPPORT_RANDOM_SWEEPS_H

#include <stddef.h>
#include <stdint.h>

#define CONFIG_TEXT 8192

typedef struct {
    char text[CONFIG_TEXT]; // lines of YAML, without maps or summaries
    const char *axes[16];
    size_t axis_count;
} RandomSweep;

// Some have a table, in the scratch folder, and some of those have rows that lack a value.
RandomSweep random_sweep(uint64_t *seed, const char *model, double most_cells);

#endif
