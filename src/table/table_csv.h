// Turns a CSV file's rows into a table's.
#ifndef TABLE_TABLE_CSV_H
#define TABLE_TABLE_CSV_H

#include "table/table.h"

// Chooses an empty table's columns and adds its rows, from the file that it names.
Status table_read_csv(Table *table, Error *error);

#endif
