// The rows of a CSV file before its first value: titles, headers, units, and data that is missing.
#ifndef TABLE_CSV_PREAMBLE_H
#define TABLE_CSV_PREAMBLE_H

#include "table/csv_rows.h"

#define MOST_KEPT_ROWS 32

typedef struct {
    Pool *pool;
    size_t rows;
    size_t heading_rows;      // the first rows, which are known not to be data
    size_t *last_text;        // by column, the count of rows up to the last with text there
    Row kept[MOST_KEPT_ROWS]; // the first rows, since appending to a file repeats them
    Row last;                 // without its cells
} Preamble;

// Adds a row. Unless it `is_heading`, it may turn out to be data whose values are missing.
Status preamble_add(Preamble *preamble, const Row *row, bool is_heading, Error *error);

// Ends the preamble at the first row with a value, and returns how many of its last rows are data.
// A row is not data if it has text where that first row has a number, and nor is any above it.
size_t preamble_end(Preamble *preamble, const Row *first);

// Whether a row is a copy of one that was not data.
bool preamble_has(const Preamble *preamble, const Row *row);

#endif
