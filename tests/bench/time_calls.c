// Times a call of the C library, for bench_interfaces.py, and prints its least seconds.
//
//   time_calls sweep|play CONFIG ROUNDS
//   time_calls intercept CONFIG ROUNDS CAR_X...
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rlreach.h"

#define MOST_VARIABLES 64

static rlreach_error error = {"out of memory"};

static void need(bool worked) {
    if (!worked) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

// Room for that many values of the widest type. Pages that stay unused cost nothing.
static void *room_for(size_t count) {
    void *room = malloc((count + 1) * sizeof(double));
    need(room != NULL);
    return room;
}

static void sweep(const rlreach_config *config) {
    rlreach_plan *plan;
    need(!rlreach_plan_new(config, &plan, &error));
    void *arrays[MOST_VARIABLES];
    size_t count = rlreach_variable_count(plan);
    for (size_t i = 0; i < count; i++)
        arrays[i] = room_for(rlreach_variable_size(plan, i));
    need(!rlreach_sweep(plan, arrays, NULL, &error));
    for (size_t i = 0; i < count; i++)
        free(arrays[i]);
    rlreach_plan_free(plan);
}

static void play(const rlreach_config *config) {
    rlreach_flight *flight;
    need(!rlreach_play(config, &flight, &error));
    rlreach_flight_free(flight);
}

static void intercept(rlreach_interceptor *interceptor, const double car_x[], size_t count) {
    double *times = room_for(count);
    need(!rlreach_intercept(interceptor, count, &car_x, times, NULL, NULL, &error));
    free(times);
}

int main(int argc, char **argv) {
    rlreach_config *config = rlreach_config_new();
    need(argc >= 4 && config && !rlreach_config_read(config, argv[2], &error));
    size_t cars = (size_t)argc - 4;
    double *car_x = room_for(cars), least = INFINITY;
    for (size_t i = 0; i < cars; i++)
        car_x[i] = strtod(argv[4 + i], NULL);
    rlreach_interceptor *interceptor = NULL;
    if (strcmp(argv[1], "intercept") == 0)
        need(!rlreach_interceptor_new(config, 1, (const char *[]){"car_x"}, (size_t[]){cars > 1},
                                      &interceptor, &error));
    for (long round = strtol(argv[3], NULL, 10); round > 0; round--) {
        double start = omp_get_wtime();
        if (interceptor)
            intercept(interceptor, car_x, cars);
        else
            (strcmp(argv[1], "play") == 0 ? play : sweep)(config);
        least = fmin(least, omp_get_wtime() - start);
    }
    printf("%g\n", least);
    rlreach_interceptor_free(interceptor);
    rlreach_config_free(config);
    free(car_x);
}
