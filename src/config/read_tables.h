// Reads a config's `tables`: where each one's rows are, and which columns to read.
#ifndef CONFIG_READ_TABLES_H
#define CONFIG_READ_TABLES_H

#include "config/config.h"
#include "config/yaml_tree.h"

// Adds each table, in place of any earlier one of its name. No table's file is opened yet.
Status read_tables(Config *config, const Node *node, Error *error);

// Points a choice, whose input is set, at a column: by its header, or by its number from 1.
Status choose_column(Config *config, const char *column, Origin origin, ColumnChoice *choice,
                     Error *error);

#endif
