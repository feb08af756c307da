// Reads a CSV file of tests/data, row by row.
#ifndef SUPPORT_DATA_ROWS_H
#define SUPPORT_DATA_ROWS_H

#include <stdio.h>

#include "support/sweeps.h"
#include "table/csv_rows.h"

static inline void read_data_rows(const char *path, RowHandler *handle, void *context) {
    static RowSpace space;
    static char buffer[4096];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    CsvReading reading = {',', path, &space, handle, context};
    size_t size = fread(buffer, 1, sizeof buffer, file);
    Error error;
    assert_int_equal(csv_read_rows(&reading, buffer, size, file, &error), RLREACH_OK);
    assert_int_equal(fclose(file), 0);
}

#endif
