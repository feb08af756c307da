#include "table/csv_marks.h"

#include <string.h>

static bool could_mark_thousands(const char *text) {
    text += *text == '-' || *text == '+';
    size_t before = strcspn(text, ".,");
    return before >= 1 && before <= 3 && *text != '0' && strlen(text + before) == 4 &&
           !strpbrk(text, "eE");
}

void note_mark(Marks *marks, char mark, const Row *row, const TableColumn *column) {
    MarkUse *use = mark == '.' ? &marks->point : &marks->comma;
    if (!use->line) {
        *use = (MarkUse){.line = row->line, .column = column};
        APPEND(use->text, "%s", row->cells[column->index]);
    }
    use->sure = use->sure || !could_mark_thousands(row->cells[column->index]);
}

Status check_marks(const Marks *marks, bool comma_usual, const Table *table, Error *error) {
    const MarkUse *usual = comma_usual ? &marks->comma : &marks->point;
    const MarkUse *other = comma_usual ? &marks->point : &marks->comma;
    if (!other->line || (other->sure && !usual->line))
        return RLREACH_OK;
    char place[256];
    Origin origin = table_place(table, other->line, other->column, place);
    if (usual->line)
        return REFUSE(error, origin,
                      "%s`%s` here and `%s` in row %zu use different decimal marks; keep to one, "
                      "and leave thousands unmarked",
                      place, other->text, usual->text, usual->line);
    return REFUSE(error, origin,
                  "%sthe mark in `%s` could be for decimals or for thousands; write decimals with "
                  "a %s, and leave thousands unmarked",
                  place, other->text, comma_usual ? "comma" : "point");
}
