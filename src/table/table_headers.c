#include "table/table_headers.h"

#include <string.h>

#include "table/table_units.h"

#define SHORTEST_GUARDED_NAME 5 // shorter ones are one slip away from too many real words

typedef struct {
    char name[96];
} Header;

// "# Yaw (deg)" is named "Yaw": NumPy writes its header as a comment.
static Header split_header(const char *text) {
    Header header = {""};
    text += strspn(text, "# ");
    size_t length = strcspn(text, "([");
    trim_spaces(&text, &length);
    APPEND(header.name, "%.*s", (int)length, text);
    return header;
}

static const InputInfo *input_for(const char *text) {
    return input_named(split_header(text).name);
}

static bool is_chosen_by(const ColumnChoice *choice, const char *text, bool exactly) {
    return choice->header && same_name(choice->header, exactly ? text : split_header(text).name);
}

size_t count_wanted(const GivenTable *given, const char *const cells[], size_t count) {
    size_t wanted = 0;
    for (size_t i = 0; i < count; i++) {
        bool named = !given->choice_count && input_for(cells[i]);
        for (size_t j = 0; j < given->choice_count; j++)
            named |= is_chosen_by(&given->choices[j], cells[i], true) ||
                     is_chosen_by(&given->choices[j], cells[i], false);
        wanted += named;
    }
    return wanted;
}

static Status choose_by_name(Table *table, const char *const headers[], size_t count, Origin origin,
                             Error *error) {
    static const char *const controls[] = {"throttle", "steer", "handbrake", NULL};
    for (size_t i = 0; i < count; i++) {
        if (index_of_name(split_header(headers[i]).name, controls) >= 0)
            return REFUSE(error, origin,
                          "the table %s logs the controller (`%s`), so its `pitch`, `yaw`, `roll` "
                          "and `boost` are probably sticks and buttons; name the columns to read "
                          "with `columns`",
                          table->given->name, headers[i]);
        const InputInfo *input = input_for(headers[i]);
        if (!input)
            continue;
        for (size_t j = 0; j < table->column_count; j++)
            if (table->columns[j].input->field == input->field)
                return REFUSE(error, origin, "%s is given twice, in columns %zu and %zu",
                              input->name, table->columns[j].index + 1, i + 1);
        table->columns[table->column_count++] = (TableColumn){input, i, .scale = 1};
    }
    if (table->column_count == 0)
        return REFUSE(error, origin,
                      "no column of the table %s is named like an input (car_x, target_z, T, "
                      "...)%s; name the columns to read with `columns`",
                      table->given->name,
                      table->given->in_memory ? "" : " between commas, semicolons or tabs");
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

static Status choose_as_told(Table *table, const char *const headers[], size_t count, Origin origin,
                             Error *error) {
    for (size_t i = 0; i < table->given->choice_count; i++) {
        const ColumnChoice *choice = &table->given->choices[i];
        size_t index = choice->number - 1;
        if (choice->header)
            TRY(find_header(choice, headers, count, origin, &index, error));
        else if (index >= count)
            return REFUSE(error, origin, "%s is column %zu, but the table %s has only %zu",
                          choice->input->name, choice->number, table->given->name, count);
        table->columns[table->column_count++] =
            (TableColumn){choice->input, index, .scale = choice->scale};
    }
    return RLREACH_OK;
}

Status table_choose_columns(Table *table, const char *const headers[], size_t count, Origin origin,
                            Error *error) {
    TRY((table->given->choice_count ? choose_as_told : choose_by_name)(table, headers, count,
                                                                       origin, error));
    ALLOCATE(table->unused, table->pool, count);
    for (size_t i = 0; i < count; i++) {
        char number[32] = "";
        APPEND(number, "column %zu", i + 1);
        const char *header;
        OBTAIN(header, pool_copy_text(table->pool, *headers[i] ? headers[i] : number));
        bool used = false;
        for (size_t j = 0; j < table->column_count; j++)
            if (table->columns[j].index == i) {
                if (strpbrk(header, "(["))
                    TRY(take_stated_unit(&table->columns[j], header, !table->given->choice_count,
                                         origin, error));
                table->columns[j].header = *headers[i] ? header : NULL;
                used = true;
            }
        if (!used)
            table->unused[table->unused_count++] = header;
    }
    return RLREACH_OK;
}

Status table_check_slips(const Table *table, const bool supplied[], Error *error) {
    static const char *const real_words[] = {"seed", "jump", NULL};
    for (size_t i = 0; i < table->unused_count && !table->given->choice_count; i++) {
        Header header = split_header(table->unused[i]);
        for (const InputInfo *input = input_infos; input->name; input++)
            if (!supplied[input->field] && strlen(input->name) >= SHORTEST_GUARDED_NAME &&
                slips_between(header.name, input->name) == 1 &&
                index_of_name(header.name, real_words) < 0)
                return REFUSE(error, ((Origin){table->given->path, 0}),
                              "the table %s has a column `%s`, and nothing supplies `%s`; mend the "
                              "header, or name the columns to read with `columns`",
                              table->given->name, header.name, input->name);
    }
    return RLREACH_OK;
}
