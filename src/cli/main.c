// The rlreach program: finds the command, and turns its status into an exit code.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/process.h"

typedef struct {
    const char *name, *purpose;
    Status (*run)(int count, char **argv, Error *error); // NULL if the command is Python's
    const char *help;
} Command;

static const Command commands[] = {
    {"sweep", "run a config, and write its maps and summaries to HDF5", sweep_command,
     "[CONFIG] [name=value ...] [options]\n\n"
     "Sweeps every combination of the config's axes. name=value overrides the config, or takes\n"
     "its place. `rlreach examples` writes some configs to start from:\n"
     "  rlreach sweep configs/reach.yaml boost=33,100\n"
     "  rlreach sweep model=game target_x=0:4000:50 target_z=100:2000:50 T=2\n\n"
     "  -o, --output FILE  the default is CONFIG's name with .h5, or sweep.h5, in this folder\n"
     "  -f, --force        replace an existing file\n"
     "  --threads N        the default is every core\n"
     "  --dry-run          show the axes, cells and size, and stop\n"
     "  -q, --quiet        print only errors\n"
     "  --shard K/N        compute part K of N, for `rlreach merge`\n"
     "  --shard auto       take K and N from Slurm or mpirun, and add them to the name\n"},
    {"solve", "explain one case, with every model side by side", solve_command,
     "name=value ... [--json]\n\n"
     "Explains one case. It needs T, and target_z or ball_z. model=NAME shows one model only:\n"
     "  rlreach solve speed=1400 target_x=2500 target_z=900 T=2\n\n"
     "  --json  print {\"MODEL\": {\"MAP\": number}}, with null for what is not finite\n"},
    {"fly", "print one flight as CSV: a row per tick, state and controls", fly_command,
     "name=value ...\n\n"
     "Prints the flight behind the `flown` model's verdict, and the verdict on standard error:\n"
     "  rlreach fly speed=1400 target_x=2500 target_z=900 T=2 > flight.csv\n"},
    {"play", "print the whole play that reaches a target, as CSV", play_command,
     "name=value ...\n\n"
     "Prints the play behind `reachable`, with its landing, driving, dodges and flight, and the\n"
     "verdict on standard error. For a no it prints the nearest play:\n"
     "  rlreach play speed=1400 boost=33 target_x=1000 target_z=800 T=2.5 > play.csv\n"},
    {"merge", "join the parts of a sharded sweep", merge_command,
     "PART ... -o FILE [options]\n\n"
     "Joins all the parts that `sweep --shard` wrote. They are checked, and left as they are.\n\n"
     "  -o, --output FILE\n"
     "  -f, --force        replace an existing file\n"
     "  -q, --quiet        print only errors\n"},
    {"plot", "draw a map from a file", NULL, NULL},
    {"thresholds", "choose t_b and margin for a bot", NULL, NULL},
    {"examples", "copy the example configs and bot into a folder", NULL, NULL},
};

static void print_overview(FILE *stream) {
    fputs("Usage: rlreach COMMAND ...\n\nMaps what a Rocket League car can reach.\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-11s %s\n", commands[i].name, commands[i].purpose);
    fputs("\n  rlreach COMMAND --help     a command's arguments\n"
          "  rlreach help inputs        every input, with its unit and default\n"
          "  rlreach help maps          every map and reason\n"
          "  rlreach help dependencies  the inputs that each map depends on\n"
          "  rlreach --version\n\n"
          "For the first ball that a car can hit, call `intercept` from Python or C.\n",
          stream);
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static Status run_command(int count, char **argv, Error *error) {
    Nearest nearest = {.typed = argv[1]};
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        offer(&nearest, command->name);
        if (strcmp(argv[1], command->name) != 0)
            continue;
        if (!command->run)
            return hand_over_to_python(argv, error);
        for (int i = 2; i < count; i++)
            if (asks_for_help(argv[i])) {
                printf("Usage: rlreach %s %s", command->name, command->help);
                return RLREACH_OK;
            }
        return command->run(count - 2, argv + 2, error);
    }
    if (print_reference(argv[1]))
        return RLREACH_OK;
    return REFUSE(error, NOWHERE,
                  "unknown command `%.80s`; the nearest is `%s`. See `rlreach --help`", argv[1],
                  nearest.best);
}

static Status dispatch(int count, char **argv, Error *error) {
    bool help = asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0;
    if (strcmp(argv[1], "--version") == 0)
        printf("rlreach %s\n", rlreach_version());
    else if (!help)
        return run_command(count, argv, error);
    else if (count == 2)
        print_overview(stdout);
    else
        return run_command(3, (char *[]){argv[0], argv[2], "--help", NULL}, error);
    return RLREACH_OK;
}

int main(int count, char **argv) {
    argv = start_process(&count, argv);
    if (argv && count < 2) {
        print_overview(stderr);
        return RLREACH_BAD_INPUT;
    }
    Error error;
    Status status = argv ? dispatch(count, argv, &error) : OUT_OF_MEMORY(&error);
    if (status == RLREACH_OK && (fflush(stdout) != 0 || ferror(stdout)))
        status = FAIL(&error, "cannot write to standard output: %s", strerror(errno));
    if (status != RLREACH_OK)
        fprintf(stderr, "rlreach: %s\n", error.message);
    if (status == RLREACH_STOPPED)
        end_as_requested();
    return (int)status;
}
