// Reads a config's `maps` and `summaries`.
#ifndef CONFIG_READ_OUTPUTS_H
#define CONFIG_READ_OUTPUTS_H

#include "config/config.h"
#include "config/yaml_tree.h"

// Replaces the config's list of maps.
Status read_maps(Config *config, const Node *node, Error *error);

// Adds each summary, in place of any earlier one of its name.
Status read_summaries(Config *config, const Node *node, Error *error);

#endif
