// rlreach fly
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/arguments.h"
#include "cli/commands.h"
#include "model/fields.h"

static void print_table(const rlreach_flight *flight) {
    size_t width = 0;
    for (; rlreach_flight_column(width); width++)
        printf("%s%s", width ? "," : "", rlreach_flight_column(width));
    const float *table = rlreach_flight_table(flight);
    // Nine digits give back the very float, which a blind replay needs. Adding 0 tidies -0.
    for (size_t i = 0; i < rlreach_flight_rows(flight) * width; i++)
        printf("%c%.9g", i % width ? ',' : '\n', (double)table[i] + 0.0);
    putchar('\n');
}

static double fact(const rlreach_flight *flight, const char *wanted) {
    double value = NAN;
    size_t index = 0;
    while (strcmp(rlreach_flight_fact(flight, index, &value), wanted) != 0)
        index++;
    return value;
}

static void print_verdict(const rlreach_flight *flight) {
    int reason = (int)fact(flight, "reason");
    double miss = fact(flight, "miss");
    size_t clear_rows = rlreach_flight_clear_rows(flight);
    bool touches = clear_rows < rlreach_flight_rows(flight);
    if (isfinite(miss))
        fprintf(stderr, "%s: ends %.1f uu from the target, for %.1f boost.\n",
                reason ? "Misses" : "Arrives", miss, fact(flight, "boost_cost"));
    else if (reason & REASON_TIME)
        fputs("No time: T is not after t_b, or is under half a tick away.\n", stderr);
    else if (reason & REASON_MISS)
        fputs("Out of reach: no flight could arrive, and this is the first try.\n", stderr);
    else if (!touches)
        fputs("The target is outside the arena, or the ball is in a goal.\n", stderr);
    if (touches)
        fprintf(stderr, "The car touches the arena at tick %zu; rows from there on ignore it.\n",
                clear_rows);
}

static Status fly(rlreach_config *config, const Arguments *arguments, Error *error) {
    TRY(apply_assignments(config, arguments->word_count, arguments->words, error));
    rlreach_flight *flight;
    TRY(rlreach_fly(config, &flight, error));
    print_table(flight);
    fflush(stdout); // so that a terminal shows the verdict last; main reports a failed write
    print_verdict(flight);
    rlreach_flight_free(flight);
    return RLREACH_OK;
}

Status fly_command(int count, char **words, Error *error) {
    return run_with_config(fly, count, words, "", error);
}
