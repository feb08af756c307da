// Loads a table from a CSV file or from the caller's memory.
#ifndef TABLE_TABLE_LOAD_H
#define TABLE_TABLE_LOAD_H

#include "table/table.h"

// Fills the table with at least one row. Its values and headers live in `pool`.
Status table_load(Table *table, const GivenTable *given, double now, Pool *pool, Error *error);

#endif
