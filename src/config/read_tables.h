// Reads a config's `tables`: where each one's rows are, and which columns to read.
#ifndef CONFIG_READ_TABLES_H
#define CONFIG_READ_TABLES_H

#include "config/config.h"
#include "config/yaml_tree.h"

// Adds each table, in place of any earlier one of its name. No table's file is opened yet.
Status read_tables(Config *config, const Node *node, Error *error);

#endif
