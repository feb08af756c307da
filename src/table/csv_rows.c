#include "table/csv_rows.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

typedef struct {
    const CsvReading *reading;
    Error *error;
    Status status;
    size_t count, used;       // the cells and bytes of the row so far
    size_t line, inner_lines; // where it starts, and the line breaks inside its cells
    bool filled;              // a cell of this row is not empty
    bool quoted_empty;        // the last cell was written as ""
    bool after_return;        // the last line ended in CR, so an LF now belongs to it
    bool any_quotes;          // until a quote is seen, no cell can hold a line break
} Gatherer;

// The bytes of the byte-order mark that a text starts with, or 0.
static size_t mark_at(const char *text, size_t size) {
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static Origin here(const Gatherer *gatherer) {
    return (Origin){gatherer->reading->path, gatherer->line};
}

static Status refuse_long_row(const Gatherer *gatherer) {
    return REFUSE(gatherer->error, here(gatherer),
                  "the row is past the limit of %d cells or %zu bytes; is a quote left open?",
                  MAX_ROW_CELLS, MAX_ROW_BYTES);
}

static Status refuse_open_quote(const Gatherer *gatherer) {
    return REFUSE(gatherer->error, here(gatherer),
                  "a quote that opens a cell here does not close at the cell's end");
}

// libcsv keeps a cell such as `"Big" Al` open until the next quote, and so swallows rows.
static Status check_quoted(Gatherer *gatherer, const char *text, size_t size) {
    size_t breaks = 0;
    for (size_t i = 0; i < size; i++)
        breaks += text[i] == '\n' || (text[i] == '\r' && (i + 1 == size || text[i + 1] != '\n'));
    gatherer->inner_lines += breaks;
    return breaks && memchr(text, '"', size) ? refuse_open_quote(gatherer) : RLREACH_OK;
}

static bool opens_unit(const char *cell) {
    return *cell == '(' || *cell == '[';
}

static void store_cell(Gatherer *gatherer, const char *text, size_t size) {
    RowSpace *space = gatherer->reading->space;
    char *cell = memcpy(space->text + gatherer->used, text, size);
    cell[size] = '\0';
    // Between spaces, "# T" and "T (s)" are each one cell, as they are between commas.
    const char *last = gatherer->count ? space->cells[gatherer->count - 1] : NULL;
    if (gatherer->reading->separator == ' ' && last &&
        (strcmp(space->cells[0], "#") == 0 || (opens_unit(cell) && !opens_unit(last))))
        cell[-1] = ' ';
    else
        space->cells[gatherer->count++] = cell;
    gatherer->used += size + 1;
}

static void end_cell(void *data, size_t size, void *context) {
    Gatherer *gatherer = context;
    // A run of spaces is one separator, but libcsv finds an empty cell between any two.
    if (gatherer->status != RLREACH_OK || (!data && gatherer->reading->separator == ' '))
        return;
    if (gatherer->count == MAX_ROW_CELLS || gatherer->used + size >= MAX_ROW_BYTES) {
        gatherer->status = refuse_long_row(gatherer);
        return;
    }
    bool quoted_empty = data && size == 0;
    const char *text = data ? data : "";
    if (gatherer->any_quotes)
        gatherer->status = check_quoted(gatherer, text, size);
    size_t mark = gatherer->count ? 0 : mark_at(text, size); // files that were joined keep theirs
    text += mark;
    size -= mark;
    trim_spaces(&text, &size); // libcsv leaves those inside quotes
    store_cell(gatherer, text, size);
    gatherer->filled |= size > 0;
    gatherer->quoted_empty = quoted_empty;
}

static void end_row(int terminator, void *context) {
    Gatherer *gatherer = context;
    const CsvReading *reading = gatherer->reading;
    Row row = {reading->space->cells, gatherer->count, gatherer->line};
    // A lone "" is how pandas writes a missing value in a table of one column.
    if (gatherer->status == RLREACH_OK &&
        (gatherer->filled || (row.count == 1 && gatherer->quoted_empty)))
        gatherer->status = reading->handle(reading->context, &row, gatherer->error);
    gatherer->line += !(terminator == CSV_LF && gatherer->after_return && row.count == 0);
    gatherer->after_return = terminator == CSV_CR;
    gatherer->line += gatherer->inner_lines;
    gatherer->count = gatherer->used = gatherer->inner_lines = 0;
    gatherer->filled = false;
}

static Status feed(struct csv_parser *parser, Gatherer *gatherer, const char *bytes, size_t size) {
    // Cells are C strings, so a NUL would silently cut one short.
    const char *nul = memchr(bytes, '\0', size);
    size_t text_size = nul ? (size_t)(nul - bytes) : size;
    gatherer->any_quotes |= memchr(bytes, '"', size) != NULL;
    if (csv_parse(parser, bytes, text_size, end_cell, end_row, gatherer) != text_size)
        return OUT_OF_MEMORY(gatherer->error);
    TRY(gatherer->status);
    if (nul)
        return REFUSE(gatherer->error, here(gatherer),
                      "a table cannot hold a NUL byte; save the file as CSV text in UTF-8");
    return csv_get_buffer_size(parser) > 2 * MAX_ROW_BYTES ? refuse_long_row(gatherer) : RLREACH_OK;
}

static Status feed_all(struct csv_parser *parser, Gatherer *gatherer, char *buffer, size_t size,
                       FILE *file) {
    size_t mark = mark_at(buffer, size);
    TRY(feed(parser, gatherer, buffer + mark, size - mark));
    for (size_t more; file && (more = fread(buffer, 1, size, file)) > 0;)
        TRY(feed(parser, gatherer, buffer, more));
    if (file && ferror(file))
        return REFUSE(gatherer->error, here(gatherer), "cannot read on: %s", strerror(errno));
    // Parsing turns strict only at the end of the file. A stray quote in a title is harmless, but
    // one that is still open there has swallowed rows.
    csv_set_opts(parser, CSV_EMPTY_IS_NULL | (file ? CSV_STRICT | CSV_STRICT_FINI : 0));
    if (csv_fini(parser, end_cell, end_row, gatherer) != 0)
        return refuse_open_quote(gatherer);
    return gatherer->status;
}

Status csv_read_rows(const CsvReading *reading, char *buffer, size_t size, FILE *file,
                     Error *error) {
    struct csv_parser parser;
    if (csv_init(&parser, CSV_REPALL_NL | CSV_EMPTY_IS_NULL) != 0)
        return OUT_OF_MEMORY(error);
    csv_set_delim(&parser, (unsigned char)reading->separator);
    csv_set_blk_size(&parser, 4096);
    Gatherer gatherer = {.reading = reading, .error = error, .line = 1};
    Status status = feed_all(&parser, &gatherer, buffer, size, file);
    csv_free(&parser);
    return status;
}
