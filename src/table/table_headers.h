// Decides which of a table's columns supply which inputs.
#ifndef TABLE_TABLE_HEADERS_H
#define TABLE_TABLE_HEADERS_H

#include "table/table.h"

// Counts the cells that name a column which is to be read.
size_t count_wanted(const GivenTable *given, const char *const cells[], size_t count);

// Settles which columns are read. A column without a header has an empty one.
Status table_choose_columns(Table *table, const char *const headers[], size_t count, Origin origin,
                            Error *error);

// Refuses an unused header that is one slip from an input which is not `supplied`.
Status table_check_slips(const Table *table, const bool supplied[], Error *error);

#endif
