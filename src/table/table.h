// A table's rows, loaded from a CSV file or from the caller's memory, scaled and checked.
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

Status table_load(Table *table, const GivenTable *given, double now, Pool *pool, Error *error);

// A row in a file is known by its line, and one in memory by its index.
Origin table_place(const Table *table, size_t row, const TableColumn *column, char place[256]);

// Adds a row with a value for each column, as yet unscaled.
Status table_add_row(Table *table, const double values[], size_t row, Error *error);

Status table_read_csv(Table *table, Error *error);

// ---- Headers

// How many of these cells name a column that is to be read.
size_t count_wanted(const GivenTable *given, const char *const cells[], size_t count);

// Settles which columns are read. A column without a header has an empty one.
Status table_choose_columns(Table *table, const char *const headers[], size_t count, Origin origin,
                            Error *error);

// Refuses a unit, alone or in brackets, that is plainly not the column's input's. If it
// `may_switch`, an angle in degrees becomes the input that takes them.
Status take_stated_unit(TableColumn *column, const char *text, bool may_switch, Origin origin,
                        Error *error);

// Refuses an unused header that is one slip from an input which is not `supplied`.
Status table_check_slips(const Table *table, const bool supplied[], Error *error);

#endif
