// One case of the `flown` model, written as on the command line.
#ifndef SUPPORT_FLOWN_CASES_H
#define SUPPORT_FLOWN_CASES_H

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "support/sweeps.h"

// Later assignments override earlier ones.
static inline Config *config_of(const char *assignments) {
    Config *config = rlreach_config_new();
    char name[32], value[64];
    Error error;
    for (int used; sscanf(assignments, " %31[^=]=%63s%n", name, value, &used) == 2;
         assignments += used)
        if (rlreach_config_set(config, name, value, &error))
            fail_msg("%s", error.message);
    return config;
}

// One of the facts of a flight or a play, by its name.
static inline double fact(const rlreach_flight *flight, const char *name) {
    double value = NAN;
    for (size_t i = 0; strcmp(rlreach_flight_fact(flight, i, &value), name) != 0;)
        i++;
    return value;
}

#endif
