#include "table/table_load.h"

#include <math.h>

#include "table/table_csv.h"
#include "table/table_headers.h"

static Status read_frame(Table *table, const Frame *frame, Error *error) {
    const GivenTable *given = table->given;
    TRY(table_choose_columns(table, frame->headers, frame->column_count, given->origin, error));
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        if (!frame->columns[column->index])
            return REFUSE(error, given->origin,
                          "table %s: column %zu (%.80s) does not hold numbers", given->name,
                          column->index + 1, frame->headers[column->index]);
    }
    for (size_t row = 0; row < frame->rows; row++) {
        double values[MOST_COLUMNS] = {0};
        for (size_t i = 0; i < table->column_count; i++)
            values[i] = frame->columns[table->columns[i].index][row];
        TRY(table_add_row(table, values, row, error));
    }
    return RLREACH_OK;
}

// Some tools count a full tank as 1, which would pass here for an empty one.
static Status check_tank(const Table *table, const TableColumn *column, Error *error) {
    if (column->input->field != F_BOOST || column->scale_given)
        return RLREACH_OK;
    double fullest = 0;
    for (size_t row = 0; row < table->rows; row++)
        fullest = fmax(fullest, column->values[row]);
    if (fullest == 0 || fullest > 1)
        return RLREACH_OK;
    return REFUSE(error, ((Origin){table->given->path, 0}),
                  "in the table %s, boost (column %zu) is never over 1, but a full tank is 100. "
                  "Give it a `scale` among the table's `columns`: `boost: {column: %zu, scale: "
                  "100}` if 1 is a full tank, or `scale: 1` if the tanks are nearly empty",
                  table->given->name, column->index + 1, column->index + 1);
}

Status table_load(Table *table, const GivenTable *given, double now, Pool *pool, Error *error) {
    *table = (Table){.given = given, .pool = pool, .now = now};
    if (!given->in_memory && !given->path)
        return REFUSE(error, given->origin, "the table %s needs a `file`", given->name);
    TRY(given->in_memory ? read_frame(table, &given->frame, error) : table_read_csv(table, error));
    if (table->rows == 0)
        return REFUSE(error, given->path ? ((Origin){given->path, 0}) : given->origin,
                      "the table %s has no row with numbers in the columns that are read",
                      given->name);
    for (size_t i = 0; i < table->column_count; i++)
        TRY(check_tank(table, &table->columns[i], error));
    return RLREACH_OK;
}
