#include "table/table_headers.h"

#include <string.h>

#include "table/header_name.h"
#include "table/table_units.h"
#include "table/unread_columns.h"

static const InputInfo *input_for(const char *text) {
    return input_named(name_in_header(text).text);
}

static bool is_chosen_by(const ColumnChoice *choice, const char *text, bool exactly) {
    return choice->header && same_name(choice->header, exactly ? text : name_in_header(text).text);
}

static bool names(const ColumnChoice *choice, const char *text) {
    return is_chosen_by(choice, text, true) || is_chosen_by(choice, text, false);
}

// A log's `t_b` and `margin` are the rule that the bot had then, and no part of a situation.
static bool is_old_rule(const GivenTable *given, const InputInfo *input) {
    return given->outcome.input && (input->field == F_T_B || input->field == F_MARGIN);
}

size_t count_wanted(const GivenTable *given, const char *const cells[], size_t count) {
    size_t wanted = 0;
    for (size_t i = 0; i < count; i++) {
        bool named = !given->choice_count && input_for(cells[i]);
        for (size_t j = 0; j < given->choice_count; j++)
            named |= names(&given->choices[j], cells[i]);
        wanted += named || names(&given->outcome, cells[i]);
    }
    return wanted;
}

static Status choose_by_name(Table *table, const char *const headers[], size_t count, Origin origin,
                             Error *error) {
    static const char *const controls[] = {"throttle", "steer", "handbrake", NULL};
    for (size_t i = 0; i < count; i++) {
        if (index_of_name(name_in_header(headers[i]).text, controls) >= 0)
            return REFUSE(error, origin,
                          "the table %s logs the controller (`%s`), so its `pitch`, `yaw`, `roll` "
                          "and `boost` are probably sticks and buttons; name the columns to read "
                          "with `columns`",
                          table->given->name, headers[i]);
        const InputInfo *input = input_for(headers[i]);
        if (!input || is_old_rule(table->given, input))
            continue;
        for (size_t j = 0; j < table->column_count; j++)
            if (table->columns[j].input->field == input->field)
                return REFUSE(error, origin, "%s is given twice, in columns %zu and %zu",
                              input->name, table->columns[j].index + 1, i + 1);
        table->columns[table->column_count++] = (TableColumn){input, i, .scale = 1};
    }
    return RLREACH_OK;
}

static Status find_header(const ColumnChoice *choice, const char *const headers[], size_t count,
                          Origin origin, size_t *index, Error *error) {
    for (int exactly = 1; exactly >= 0; exactly--) {
        size_t found = 0;
        for (size_t i = 0; i < count; i++) {
            if (!is_chosen_by(choice, headers[i], exactly))
                continue;
            if (found++)
                return REFUSE(error, origin,
                              "columns %zu and %zu are both `%.80s`; choose by number", *index + 1,
                              i + 1, choice->header);
            *index = i;
        }
        if (found)
            return RLREACH_OK;
    }
    Nearest nearest = {.typed = choice->header};
    for (size_t i = 0; i < count; i++)
        offer(&nearest, headers[i]);
    return REFUSE(error, origin, "no column is named `%.80s`, for %s; the nearest is `%.80s`",
                  choice->header, choice->input->name, nearest.best ? nearest.best : "");
}

static Status take_choice(Table *table, const ColumnChoice *choice, const char *const headers[],
                          size_t count, Origin origin, Error *error) {
    size_t index = choice->number - 1;
    if (choice->header)
        TRY(find_header(choice, headers, count, origin, &index, error));
    else if (index >= count)
        return REFUSE(error, origin, "%s is column %zu, but the table %s has only %zu",
                      choice->input->name, choice->number, table->given->name, count);
    table->columns[table->column_count++] = (TableColumn){
        choice->input, index, .scale = choice->scale, .scale_given = choice->scale_given};
    return RLREACH_OK;
}

static Status choose_as_told(Table *table, const char *const headers[], size_t count, Origin origin,
                             Error *error) {
    for (size_t i = 0; i < table->given->choice_count; i++)
        TRY(take_choice(table, &table->given->choices[i], headers, count, origin, error));
    return RLREACH_OK;
}

// Gives the header to each column that is read from this place, or else lists it as unused.
static Status take_header(Table *table, size_t index, const char *text, Origin origin,
                          Error *error) {
    char number[32] = "";
    APPEND(number, "column %zu", index + 1);
    const char *header;
    OBTAIN(header, pool_copy_text(table->pool, *text ? text : number));
    bool used = false;
    for (size_t i = 0; i < table->column_count; i++) {
        TableColumn *column = &table->columns[i];
        if (column->index != index)
            continue;
        if (strpbrk(header, "(["))
            TRY(take_stated_unit(column, header, !table->given->choice_count, origin, error));
        column->header = *text ? header : NULL;
        used = true;
    }
    if (!used)
        table->unused[table->unused_count++] = header;
    return RLREACH_OK;
}

// The refusal of look-alikes comes first, because it shows the `columns` to write.
static Status refuse_unnamed(const Table *table, Origin origin, Error *error) {
    TRY(check_unread_columns(table, (const InputState[FIRST_MAP]){INPUT_WANTED}, error));
    return REFUSE(error, origin,
                  "no column of the table %s is named like an input (car_x, target_z, T, ...)%s; "
                  "name the columns to read with `columns`",
                  table->given->name, table->given->in_memory ? "" : " between " SEPARATOR_NAMES);
}

Status table_choose_columns(Table *table, const char *const headers[], size_t count, Origin origin,
                            Error *error) {
    TRY((table->given->choice_count ? choose_as_told : choose_by_name)(table, headers, count,
                                                                       origin, error));
    bool has_inputs = table->column_count > 0;
    if (table->given->outcome.input)
        TRY(take_choice(table, &table->given->outcome, headers, count, origin, error));
    ALLOCATE(table->unused, table->pool, count);
    for (size_t i = 0; i < count; i++)
        TRY(take_header(table, i, headers[i], origin, error));
    return has_inputs ? RLREACH_OK : refuse_unnamed(table, origin, error);
}

bool table_fits_header(const Table *table, const char *const headers[], size_t count) {
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        if (column->header &&
            (column->index >= count || !same_name(name_in_header(column->header).text,
                                                  name_in_header(headers[column->index]).text)))
            return false;
    }
    return true;
}
