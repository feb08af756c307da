// Finds how a CSV file is laid out, from its first rows.
#ifndef TABLE_CSV_LAYOUT_H
#define TABLE_CSV_LAYOUT_H

#include "table/csv_rows.h"
#include "table/table.h"

typedef struct {
    char separator;
    bool one_column;    // no row of numbers holds the separator, so it is only a guess
    bool row_names;     // each row starts with a name that has no header, as R writes them
    size_t header_line; // 0 if no row names a column that is read
} CsvLayout;

// Tries each separator on the file's first `size` bytes, which a NUL must follow.
Status csv_find_layout(const GivenTable *given, char *sample, size_t size, RowSpace *space,
                       CsvLayout *layout, Error *error);

#endif
