// Gathers libcsv's stream of cells into whole rows that know their lines.
#ifndef TABLE_CSV_ROWS_H
#define TABLE_CSV_ROWS_H

#include <csv.h>

#include "base/pool.h"

#define MAX_ROW_CELLS 16384
#define MAX_ROW_BYTES ((size_t)1 << 20)

typedef struct {
    const char *const *cells; // trimmed of spaces
    size_t count;
    size_t line; // from 1, blank ones included
} Row;

// Takes one row, whose cells last until it returns. Rows without any text are not handed over.
typedef Status RowHandler(void *context, const Row *row, Error *error);

typedef struct {
    const char *cells[MAX_ROW_CELLS];
    char text[MAX_ROW_BYTES];
} RowSpace;

typedef struct {
    char separator; // a space stands for any run of them
    const char *path;
    RowSpace *space;
    RowHandler *handle;
    void *context;
} CsvReading;

// Reads the first `size` bytes of `buffer`, then the rest of `file` through the same buffer.
// Without a file the bytes are a sample, which may end anywhere.
Status csv_read_rows(const CsvReading *reading, char *buffer, size_t size, FILE *file,
                     Error *error);

#endif
