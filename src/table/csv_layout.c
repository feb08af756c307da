#include "table/csv_layout.h"

#include <string.h>

#include "table/csv_cells.h"
#include "table/table_headers.h"

#define ROWS_JUDGED 200

// The row that is likeliest to be the header, and what the rows of numbers under it are like.
typedef struct {
    size_t score, names, width;
    bool first_is_wanted;
    size_t rows, named_rows; // the second counts those that seem to start with a row's name
    bool last_is_filled;     // so the extra cell is not just a separator at the end of each line
    double last_name;
} Header;

// How much sense the first rows make when they are split at one separator.
typedef struct {
    const GivenTable *given;
    const char *sample;
    CsvLayout layout;
    size_t rows, numbers;
    size_t split_rows;  // these have a number, and several cells
    size_t usable_rows; // these have a number, and one in each column that is chosen by number
    Header header;
} Trial;

// A title, a comment or a line such as `boost,33` may name inputs too. So the row with the most
// names wins, where a comment counts as having one. Ties go to a row without numbers, then to one
// with several cells, and then to one that is not a comment.
static size_t header_score(const Row *row, size_t names, size_t numbers) {
    bool comment = starts_with_hash(row);
    return names ? 8 * (comment ? 1 : names) + 4 * !numbers + 2 * (row->count > 1) + !comment : 0;
}

// libcsv does not tell which cells were quoted.
static bool starts_with_quote(const Trial *trial, const Row *row) {
    char start[64] = "";
    APPEND(start, "\n\"%.50s\"%c", row->cells[0], trial->layout.separator);
    return strstr(trial->sample, start) != NULL;
}

// A row may also be one cell too long because of a decimal comma, or a last column without a
// header. So its first cell must be plainly a name: text where an input's value would be, a whole
// number in quotes, or the row's own number.
static bool starts_with_name(Trial *trial, const Row *row) {
    Header *header = &trial->header;
    Cell first = read_cell(row, 0, NULL);
    if (first.kind != CELL_NUMBER)
        return header->first_is_wanted && first.kind != CELL_MISSING;
    bool counts = header->rows ? first.value == header->last_name + 1 : first.value == 0;
    // The rows' numbers start again from 1 where another table was appended.
    counts |= first.value == 1 && (!header->rows || header->last_name > 1);
    header->last_name = first.value;
    return !first.mark &&
           (starts_with_quote(trial, row) || (counts && trial->layout.separator != ','));
}

static void judge_data(Trial *trial, const Row *row) {
    bool usable = true;
    for (size_t i = 0; i < trial->given->choice_count; i++) {
        const ColumnChoice *choice = &trial->given->choices[i];
        usable &=
            choice->header || read_cell(row, choice->number - 1, choice->input).kind == CELL_NUMBER;
    }
    trial->usable_rows += usable;
    trial->split_rows += row->count > 1;

    Header *header = &trial->header;
    header->named_rows += row->count == header->width + 1 && starts_with_name(trial, row);
    header->last_is_filled |= *row->cells[row->count - 1] != '\0';
    header->rows++;
}

static Status judge_row(void *context, const Row *row, Error *error) {
    (void)error;
    Trial *trial = context;
    size_t numbers = count_cells(row, CELL_NUMBER);
    size_t names = numbers < row->count ? count_wanted(trial->given, row->cells, row->count) : 0;
    if (numbers && strncmp(row->cells[0], "# ", 2) != 0) {
        trial->numbers += numbers;
        judge_data(trial, row);
    }
    size_t score = header_score(row, names, numbers);
    bool fuller_comment = score == trial->header.score && names > trial->header.names;
    if (score > trial->header.score || fuller_comment) {
        trial->header =
            (Header){score, names, row->count, count_wanted(trial->given, row->cells, 1) > 0};
        trial->layout.header_line = row->line;
    }
    return ++trial->rows < ROWS_JUDGED ? RLREACH_OK : RLREACH_STOPPED;
}

static bool at_least_as_good(const Trial *trial, const Trial *best) {
    if (trial->header.names != best->header.names)
        return trial->header.names > best->header.names;
    // Under a header of one cell, a comma can only be a decimal mark.
    if (!trial->split_rows)
        return best->header.width == 1 && trial->numbers > 0;
    // Splitting at decimal commas also gives numbers, but at most two to a row.
    return 2 * trial->numbers >= best->numbers;
}

// Spaces also stand in titles, after commas and between thousands, so they must do plainly better.
static bool spaces_are_better(const Trial *spaces, const Trial *best) {
    size_t names = spaces->header.names, rival = best->header.names;
    if (!spaces->split_rows || names < rival)
        return false;
    if (!best->numbers || (names && !rival))
        return true;
    return spaces->numbers > best->numbers &&
           (names ? names > rival : spaces->usable_rows > 2 * best->usable_rows);
}

static bool replaces(const Trial *trial, const Trial *best) {
    char separator = trial->layout.separator;
    if (separator == ' ')
        return spaces_are_better(trial, best);
    return separator == ',' ||
           (at_least_as_good(trial, best) && (trial->split_rows || separator == ';'));
}

Status csv_find_layout(const GivenTable *given, char *sample, size_t size, RowSpace *space,
                       CsvLayout *layout, Error *error) {
    Trial best = {0};
    for (const char *separator = ",;\t "; *separator; separator++) {
        Trial trial = {given, sample, .layout.separator = *separator};
        CsvReading reading = {*separator, given->path, space, judge_row, &trial};
        // Faults in the text are left to the real reading, which knows the right separator.
        if (csv_read_rows(&reading, sample, size, NULL, error) == RLREACH_FAILED)
            return RLREACH_FAILED;
        if (replaces(&trial, &best))
            best = trial;
    }
    const Header *header = &best.header;
    *layout = best.layout;
    layout->one_column = !best.split_rows;
    // One row may be cut short by the sample's end. The real reading checks every row's length.
    layout->row_names = header->last_is_filled && header->named_rows &&
                        header->named_rows + (header->rows > 2) >= header->rows;
    return RLREACH_OK;
}
