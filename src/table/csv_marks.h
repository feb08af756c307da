// Checks that a CSV file's points and commas can only be decimal marks.
#ifndef TABLE_CSV_MARKS_H
#define TABLE_CSV_MARKS_H

#include "table/csv_rows.h"
#include "table/table.h"

// The numbers seen with a decimal point, or with a decimal comma.
typedef struct {
    size_t line; // of the first, or 0
    const TableColumn *column;
    char text[32];
    bool sure; // one of them could not be a whole number with its thousands marked
} MarkUse;

typedef struct {
    MarkUse point, comma;
} Marks;

// Notes that this row's number in this column has a `mark`, which is a point or a comma.
void note_mark(Marks *marks, char mark, const Row *row, const TableColumn *column);

// Refuses a file that has both marks, or has the unusual one only where it could mark thousands.
Status check_marks(const Marks *marks, bool comma_usual, const Table *table, Error *error);

#endif
