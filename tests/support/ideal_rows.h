// The rows of ideal_cases.csv: a name, an aim, and then inputs and maps under their own names.
#ifndef SUPPORT_IDEAL_ROWS_H
#define SUPPORT_IDEAL_ROWS_H

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/data_rows.h"
#include "support/ideal_oracle.h"

#define IDEAL_CASES "tests/data/ideal_cases.csv"
enum { NAME_COLUMN, AIM_COLUMN, FIRST_FIELD_COLUMN, MOST_IDEAL_COLUMNS = 64 };

// Finds the field of each column from the header.
static inline void read_ideal_header(const Row *row, Field fields[]) {
    for (size_t i = FIRST_FIELD_COLUMN; i < row->count; i++) {
        const InputInfo *input = input_named(row->cells[i]);
        fields[i] = input ? input->field : map_named(row->cells[i])->field;
    }
}

// A row's inputs and expected maps.
static inline IdealCase read_ideal_case(const Row *row, const Field fields[]) {
    IdealCase one = {.at[F_BALL_RADIUS] = 92.75};
    for (size_t i = FIRST_FIELD_COLUMN; i < row->count; i++)
        one.at[fields[i]] = strcmp(row->cells[i], "auto") == 0 ? NAN : strtod(row->cells[i], NULL);
    return one;
}

#endif
