// A table's rows, scaled and checked, wherever they came from.
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "config/config.h"

typedef struct {
    const InputInfo *input;
    size_t index; // from 0
    const char *header;
    double scale;
    double *values; // NaN where one is missing
} TableColumn;

typedef struct {
    const GivenTable *given;
    Pool *pool;
    double now;
    size_t rows, room;
    TableColumn columns[INPUT_COUNT];
    size_t column_count;
    const char **unused; // headers
    size_t unused_count;
} Table;

// A row in a file is known by its line, and one in memory by its index.
Origin table_place(const Table *table, size_t row, const TableColumn *column, char place[256]);

// Adds a row with a value for each column, as yet unscaled.
Status table_add_row(Table *table, const double values[], size_t row, Error *error);

#endif
