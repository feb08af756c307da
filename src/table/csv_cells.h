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

// Reads one cell, which is missing if it is past the row's end. `input` is the one that its column
// supplies, or NULL, and decides whether `true` and `false` are numbers.
Cell read_cell(const Row *row, size_t index, const InputInfo *input);

// Whether the row starts with a # that is not a spreadsheet's error.
bool starts_with_hash(const Row *row);

// Counts a row's cells of one kind.
size_t count_cells(const Row *row, CellKind kind);

// Whether two rows have the same text, apart from empty cells at their ends.
bool same_cells(const Row *a, const Row *b);

#endif
