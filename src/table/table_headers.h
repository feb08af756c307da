// Decides which of a table's columns supply which inputs.
#ifndef TABLE_TABLE_HEADERS_H
#define TABLE_TABLE_HEADERS_H

#include "table/table.h"

#define SEPARATOR_NAMES "commas, semicolons, tabs or spaces"

// Counts the cells that name a column which is to be read.
size_t count_wanted(const GivenTable *given, const char *const cells[], size_t count);

// Settles which columns are read. A column without a header has an empty one.
Status table_choose_columns(Table *table, const char *const headers[], size_t count, Origin origin,
                            Error *error);

// Whether these headers have each column that is read in the place where the table found it.
bool table_fits_header(const Table *table, const char *const headers[], size_t count);

#endif
