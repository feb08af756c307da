// A command's options, files and name=value arguments.
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "base/error.h"

typedef struct {
    const char *output, *shard;
    int threads;
    bool force, dry_run, quiet, json;
    char **operands; // the arguments that are not options
    int operand_count;
} Arguments;

// Sorts the arguments after a command's name into options and operands. `allowed` has the first
// letter of each option that the command takes.
Status parse_arguments(int count, char **argv, const char *allowed, Arguments *arguments,
                       Error *error);

// Parses the arguments, and runs a command with them and an empty config.
Status run_with_config(Status (*command)(rlreach_config *, const Arguments *, Error *), int count,
                       char **argv, const char *allowed, Error *error);

// Applies name=value arguments to a config.
Status apply_assignments(rlreach_config *config, int count, char *const argv[], Error *error);

// Reads a whole number. False if the text is NULL, holds anything else, or overflows an int.
bool parse_int(const char *text, int *value);

// Reads an environment variable in the same way.
bool read_variable(const char *name, int *value);

#endif
