#include "table/table.h"

#include "config/bounds.h"

#define FIRST_ROOM 1024
#define ROUNDED_SCALE 1.001 // a scale such as 0.3922 takes a full tank just past 100

Origin table_place(const Table *table, size_t row, const TableColumn *column, char place[256]) {
    place[0] = '\0';
    if (table->given->in_memory)
        append(place, 256, "table %s, ", table->given->name);
    append(place, 256, "row %zu", row);
    if (column)
        append(place, 256, ", column %zu", column->index + 1);
    if (column && column->header)
        append(place, 256, " (%.80s)", column->header);
    append(place, 256, ": ");
    return (Origin){table->given->path, row};
}

static Status make_room(Table *table, Error *error) {
    if (table->rows == MAX_AXIS_LENGTH)
        return REFUSE(error, table->given->origin, "the table %s is past the limit of %zu rows",
                      table->given->name, MAX_AXIS_LENGTH);
    table->room = table->room ? 2 * table->room : FIRST_ROOM;
    for (size_t i = 0; i < table->column_count; i++) {
        double **values = &table->columns[i].values;
        OBTAIN(*values, *values ? pool_resize(table->pool, *values, table->room * sizeof **values)
                                : pool_alloc(table->pool, table->room, sizeof **values));
    }
    return RLREACH_OK;
}

Status table_add_row(Table *table, const double values[], size_t row, Error *error) {
    if (table->rows == table->room)
        TRY(make_room(table, error));
    char place[256];
    double speed_squared = 0, fastest = INFINITY;
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        const InputInfo *input = column->input;
        double value = values[i] * column->scale;
        if (input->field == F_BOOST && value > input->high && value < input->high * ROUNDED_SCALE)
            value = input->high;
        if (!within_bounds(input, value, table->now) && !isnan(value)) {
            describe_bounds(error, table_place(table, row, column, place), place, input, value,
                            table->now);
            return RLREACH_BAD_INPUT;
        }
        if (input->field >= F_CAR_VX && input->field <= F_SPEED) {
            speed_squared += value * value;
            fastest = input->high;
        }
        column->values[table->rows] = value;
    }
    if (speed_squared > fastest * fastest) {
        Origin origin = table_place(table, row, NULL, place);
        return REFUSE(error, origin, "%sthe car's speed is %.0f. %s", place, sqrt(speed_squared),
                      input_of(F_SPEED)->hint);
    }
    table->rows++;
    return RLREACH_OK;
}
