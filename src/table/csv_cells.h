// What a CSV file's cell holds.
#ifndef TABLE_CSV_CELLS_H
#define TABLE_CSV_CELLS_H

#include "config/schema.h"
#include "table/csv_rows.h"

typedef enum {
    CELL_NUMBER,
    CELL_MISSING,
    CELL_SPOILT, // where a number was meant: 1.5s, inf, #DIV/0!
    CELL_TEXT,   // a name or a unit
    CELL_KINDS,
} CellKind;

typedef struct {
    CellKind kind;
    char mark;    // a number's decimal mark, or '\0'
    double value; // NaN unless it is a number
} Cell;

// A cell past the row's end is missing. `input` may be NULL.
Cell read_cell(const Row *row, size_t index, const InputInfo *input);

// Whether the row starts with a # that is not a spreadsheet's error.
bool starts_with_hash(const Row *row);

#endif
