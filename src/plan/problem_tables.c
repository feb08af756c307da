// Makes a problem from a whole config. Its tables become the first axes.
#include "plan/problem.h"
#include "table/table_load.h"
#include "table/unread_columns.h"

#define NOTES_BYTES 32768
#define MOST_UNUSED_LISTED 30

static Status add_table(Problem *problem, const Table *table, Error *error) {
    int axis = problem->axis_count++;
    problem->axes[axis] = (Axis){.name = table->given->name};
    problem->lengths[axis] = table->rows;
    ALLOCATE(problem->axes[axis].rows, &problem->pool, table->rows);
    for (size_t row = 0; row < table->rows; row++)
        problem->axes[axis].rows[row] = (double)row;
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].input == table->given->outcome.input) {
            problem->outcomes = table->columns[i].values;
            continue;
        }
        Column column = {table->columns[i].values, 1, axis};
        Source source = {table->columns[i].input, true, table->given->origin, column};
        TRY(problem_add_source(problem, source, error));
        TRY(problem_mark_missing(problem, column, error));
    }
    return RLREACH_OK;
}

static void note_table(char *notes, const Table *table, size_t missing) {
    append(notes, NOTES_BYTES, "%s: %zu row%s", table->given->name, table->rows,
           table->rows == 1 ? "" : "s");
    if (missing)
        append(notes, NOTES_BYTES, ", %zu of them with a value missing", missing);
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        append(notes, NOTES_BYTES, "%s%s", i ? ", " : "; used ", column->input->name);
        if (!column->header)
            append(notes, NOTES_BYTES, " (column %zu)", column->index + 1);
        else if (!same_name(column->header, column->input->name))
            append(notes, NOTES_BYTES, " (%.40s)", column->header);
    }
    for (size_t i = 0; i < table->unused_count && i < MOST_UNUSED_LISTED; i++)
        append(notes, NOTES_BYTES, "%s%.40s", i ? ", " : "; unused ", table->unused[i]);
    if (table->unused_count > MOST_UNUSED_LISTED)
        append(notes, NOTES_BYTES, " and %zu more", table->unused_count - MOST_UNUSED_LISTED);
    append(notes, NOTES_BYTES, "\n");
}

static Status check_unread(const Problem *problem, const Table tables[], Error *error) {
    bool is_read[FIELD_COUNT] = {0};
    for (size_t i = 0; i < problem->graph.count; i++)
        for (size_t k = 0; problem->graph.stages[i]->reads[k]; k++)
            is_read[problem->graph.stages[i]->reads[k]] = true;
    // The stages that read `speed` and the ball join the graph only once those are given.
    is_read[F_SPEED] = true;
    for (Field field = F_BALL_X; field <= F_BALL_WZ; field++)
        is_read[field] = true;
    InputState states[FIRST_MAP];
    for (int field = 0; field < FIRST_MAP; field++)
        states[field] = problem->inputs[field].given ? INPUT_GIVEN
                        : is_read[field]             ? INPUT_WANTED
                                                     : INPUT_IGNORED;
    for (size_t i = 0; i < problem->config->table_count; i++)
        TRY(check_unread_columns(&tables[i], states, error));
    return RLREACH_OK;
}

Status problem_from_config(Problem *problem, const Config *config, Error *error) {
    TRY(problem_start(problem, config, error));
    Table *tables;
    ALLOCATE(tables, &problem->pool, config->table_count);
    ALLOCATE(problem->notes, &problem->pool, NOTES_BYTES);
    for (size_t i = 0; i < config->table_count; i++) {
        TRY(table_load(&tables[i], &config->tables[i], config->now, &problem->pool, error));
        TRY(add_table(problem, &tables[i], error));
        note_table(problem->notes, &tables[i], problem->axes[i].missing);
    }
    TRY(problem_add_given(problem, (const bool[FIRST_MAP]){0}, error));
    // Where a required input is missing, an unread column that looks like it says more.
    Status status = problem_finish(problem, error);
    if (status != RLREACH_FAILED)
        TRY(check_unread(problem, tables, error));
    return status;
}
