// A table's rows, scaled and checked, wherever they came from.
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "config/config.h"

#define MOST_COLUMNS (INPUT_COUNT + 1) // with a log's outcome

typedef struct {
    const InputInfo *input;
    size_t index;       // its place in a row, from 0
    const char *header; // NULL if it has none
    double scale;
    bool scale_given;
    double *values; // NaN where one is missing
} TableColumn;

typedef struct {
    const GivenTable *given;
    Pool *pool;
    double now;
    size_t rows, room;
    TableColumn columns[MOST_COLUMNS];
    size_t column_count;
    const char **unused; // the headers of the columns that are not read
    size_t unused_count;
} Table;

// Writes the start of a message about a row, or about one cell if `column` is not NULL, and returns
// its origin. A row in a file is known by its line, and one in memory by its index.
Origin table_place(const Table *table, size_t row, const TableColumn *column, char place[256]);

// Scales a value for each column, checks it against its input's bounds, and adds them as a row.
Status table_add_row(Table *table, const double values[], size_t row, Error *error);

#endif
