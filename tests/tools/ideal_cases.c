// Prints ideal_cases.csv with its maps worked out afresh by the float64 oracle.
#include <csv.h>
#include <stdio.h>

#include "support/ideal_rows.h"

static Status print_row(void *context, const Row *row, Error *error) {
    (void)error;
    Field *fields = context;
    IdealCase one = {0};
    if (row->line == 1) {
        read_ideal_header(row, fields);
    } else {
        one = read_ideal_case(row, fields);
        solve_in_doubles(&one, row->cells[AIM_COLUMN]);
    }
    csv_fwrite(stdout, row->cells[NAME_COLUMN], strlen(row->cells[NAME_COLUMN]));
    for (size_t i = AIM_COLUMN; i < row->count; i++)
        if (row->line > 1 && i >= FIRST_FIELD_COLUMN && fields[i] >= FIRST_MAP)
            printf(",%.7g", one.at[fields[i]]);
        else
            printf(",%s", row->cells[i]);
    printf("\n");
    return RLREACH_OK;
}

int main(void) {
    Field fields[MOST_IDEAL_COLUMNS] = {0};
    read_data_rows(IDEAL_CASES, print_row, fields);
    return fflush(stdout) != 0;
}
