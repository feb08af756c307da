#include "table/csv_cells.h"

#include <math.h>

#include "base/number.h"
#include "config/outcome.h"

static bool is_spreadsheet_error(const char *text) {
    return *text == '#' && !strchr(text, ' ') &&
           (strchr("!?", text[strlen(text) - 1]) || same_name(text, "#n/a"));
}

// Text with a digit was probably meant as a number. The exceptions are units and ranges, such as
// 1/s, uu/s^2, 0-100 and 0..1.
static bool is_spoilt(const char *text) {
    text += *text == '-' || *text == '+';
    return is_spreadsheet_error(text) || same_name(text, "inf") || same_name(text, "infinity") ||
           (strpbrk(text, "0123456789") && !strpbrk(text, "-/^") && !strstr(text, ".."));
}

Cell read_cell(const Row *row, size_t index, const InputInfo *input) {
    const char *text = index < row->count ? row->cells[index] : "";
    Cell cell = {CELL_NUMBER};
    if (parse_number(text, &cell.value, &cell.mark) ||
        parse_grouped_number(text, &cell.value, &cell.mark) ||
        (input && input->field == F_ON_GROUND && parse_truth(text, &cell.value)) ||
        (input == &outcome_info && parse_outcome(text, &cell.value)))
        return cell;
    CellKind kind = means_missing(text) ? CELL_MISSING : is_spoilt(text) ? CELL_SPOILT : CELL_TEXT;
    return (Cell){kind, .value = NAN};
}

bool starts_with_hash(const Row *row) {
    return row->cells[0][0] == '#' && !is_spreadsheet_error(row->cells[0]);
}

size_t count_cells(const Row *row, CellKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < row->count; i++)
        count += read_cell(row, i, NULL).kind == kind;
    return count;
}

bool same_cells(const Row *a, const Row *b) {
    for (size_t i = 0; i < a->count || i < b->count; i++)
        if (strcmp(i < a->count ? a->cells[i] : "", i < b->count ? b->cells[i] : "") != 0)
            return false;
    return true;
}
