// `rlreach fly` and `rlreach play`: print one case's controls and states as CSV.
#include <stdio.h>

#include "cli/arguments.h"
#include "cli/commands.h"

static void print_table(const rlreach_flight *flight, const char *(*column)(size_t)) {
    size_t width = 0;
    for (; column(width); width++)
        printf("%s%s", width ? "," : "", column(width));
    const float *table = rlreach_flight_table(flight);
    // Nine digits give back the very float, which a blind replay needs. Adding 0 tidies -0.
    for (size_t i = 0; i < rlreach_flight_rows(flight) * width; i++)
        printf("%c%.9g", i % width ? ',' : '\n', (double)table[i] + 0.0);
    putchar('\n');
}

static Status show(rlreach_config *config, const Arguments *arguments, bool whole_play,
                   Error *error) {
    TRY(apply_assignments(config, arguments->operand_count, arguments->operands, error));
    rlreach_flight *flight;
    TRY((whole_play ? rlreach_play : rlreach_fly)(config, &flight, error));
    print_table(flight, whole_play ? rlreach_play_column : rlreach_flight_column);
    fflush(stdout); // so that a terminal shows the verdict last; main reports a failed write
    fprintf(stderr, "%s\n", rlreach_flight_verdict(flight));
    rlreach_flight_free(flight);
    return RLREACH_OK;
}

static Status fly(rlreach_config *config, const Arguments *arguments, Error *error) {
    return show(config, arguments, false, error);
}

static Status play(rlreach_config *config, const Arguments *arguments, Error *error) {
    return show(config, arguments, true, error);
}

Status fly_command(int count, char **argv, Error *error) {
    return run_with_config(fly, count, argv, "", error);
}

Status play_command(int count, char **argv, Error *error) {
    return run_with_config(play, count, argv, "", error);
}
