// A command's options, files and name=value arguments.
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "base/error.h"

typedef struct {
    const char *output, *shard;
    int threads;
    bool force, dry_run, quiet, json;
    char **operands; // what is left
    int operand_count;
} Arguments;

// `allowed` has a letter for each option: o(utput), s(hard), t(hreads), f(orce), d(ry-run),
// q(uiet), j(son).
Status parse_arguments(int count, char **argv, const char *allowed, Arguments *arguments,
                       Error *error);

// Parses the arguments, and runs a command with them and an empty config.
Status run_with_config(Status (*command)(rlreach_config *, const Arguments *, Error *), int count,
                       char **argv, const char *allowed, Error *error);

// Applies name=value arguments to a config.
Status apply_assignments(rlreach_config *config, int count, char *const argv[], Error *error);

// False unless the whole text is a whole number that an int holds.
bool parse_int(const char *text, int *value);

#endif
