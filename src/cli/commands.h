// The commands. Each takes the arguments after its own name.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "base/error.h"

// Each runs the command of its name, whose help is in main.c.
Status sweep_command(int count, char **argv, Error *error);
Status solve_command(int count, char **argv, Error *error);
Status fly_command(int count, char **argv, Error *error);
Status play_command(int count, char **argv, Error *error);
Status merge_command(int count, char **argv, Error *error);

// Prints the reference for `inputs`, `maps` or `dependencies` as Markdown. False for another topic.
bool print_reference(const char *topic);

// Runs the Python package's command of that name in place of this program.
Status hand_over_to_python(char **program_argv, Error *error);

#endif
