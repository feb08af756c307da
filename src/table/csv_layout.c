#include "table/csv_layout.h"

#include "table/csv_cells.h"
#include "table/table_headers.h"

#define ROWS_JUDGED 200

// How much sense the first rows make when split at one separator.
typedef struct {
    const GivenTable *given;
    CsvLayout layout;
    size_t rows, split_rows, numbers;
    size_t names, header_width, score; // of the row that is likeliest to be the header
} Trial;

// A title, a comment or a line such as `boost,33` may name inputs too. So a row counts by its
// names, but a comment by one only; then by having no numbers, by having several cells, and by
// being no comment.
static size_t header_score(const Row *row, size_t names, size_t numbers) {
    bool comment = starts_with_hash(row);
    return names ? 8 * (comment ? 1 : names) + 4 * !numbers + 2 * (row->count > 1) + !comment : 0;
}

static Status judge_row(void *context, const Row *row, Error *error) {
    (void)error;
    Trial *trial = context;
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++)
        numbers += read_cell(row, i, NULL).kind == CELL_NUMBER;
    size_t names = numbers < row->count ? count_wanted(trial->given, row->cells, row->count) : 0;
    size_t score = header_score(row, names, numbers);
    bool fuller_comment = score == trial->score && names > trial->names;
    if (score > trial->score || fuller_comment) {
        trial->score = score;
        trial->names = names;
        trial->header_width = row->count;
        trial->layout.header_line = row->line;
    }
    trial->numbers += numbers;
    trial->split_rows += row->count > 1 && numbers;
    return ++trial->rows < ROWS_JUDGED ? RLREACH_OK : RLREACH_STOPPED;
}

static bool at_least_as_good(const Trial *trial, const Trial *best) {
    if (trial->names != best->names)
        return trial->names > best->names;
    // Under a header of one cell, a comma can only be a decimal mark.
    if (!trial->split_rows)
        return best->header_width == 1 && trial->numbers > 0;
    // Splitting at decimal commas also gives numbers, but at most two to a row.
    return 2 * trial->numbers >= best->numbers;
}

Status csv_find_layout(const GivenTable *given, char *sample, size_t size, RowSpace *space,
                       CsvLayout *layout, Error *error) {
    Trial best = {0};
    for (const char *separator = ",;\t"; *separator; separator++) {
        Trial trial = {.given = given, .layout.separator = *separator};
        CsvReading reading = {*separator, given->path, space, judge_row, &trial};
        // Faults in the text are left to the real reading, which knows the right separator.
        if (csv_read_rows(&reading, sample, size, NULL, error) == RLREACH_FAILED)
            return RLREACH_FAILED;
        if (*separator == ',' ||
            (at_least_as_good(&trial, &best) && (trial.split_rows || *separator == ';')))
            best = trial;
    }
    *layout = best.layout;
    layout->one_column = !best.split_rows;
    return RLREACH_OK;
}
