// Reads an input's value in a config: a number, a list or a range.
#ifndef CONFIG_READ_INPUTS_H
#define CONFIG_READ_INPUTS_H

#include "config/config.h"
#include "config/yaml_tree.h"

// Sets the input, in place of any earlier value. A plan checks its bounds later, once `now` is
// known.
Status read_input(Config *config, const InputInfo *input, const Node *node, Error *error);

#endif
