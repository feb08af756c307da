#include "table/csv_rows.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

typedef struct {
    const CsvReading *reading;
    Error *error;
    Status status;
    size_t count, used, line, inner_lines;
    bool filled, quoted, after_return, any_quotes;
} Gatherer;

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

static void end_cell(void *data, size_t size, void *context) {
    Gatherer *gatherer = context;
    if (gatherer->status != RLREACH_OK)
        return;
    if (gatherer->count == MAX_ROW_CELLS || gatherer->used + size >= MAX_ROW_BYTES) {
        gatherer->status = refuse_long_row(gatherer);
        return;
    }
    bool quoted_empty = data && size == 0;
    const char *text = data ? data : "";
    if (gatherer->any_quotes)
        gatherer->status = check_quoted(gatherer, text, size);
    trim_spaces(&text, &size); // libcsv leaves those inside quotes
    RowSpace *space = gatherer->reading->space;
    char *cell = memcpy(space->text + gatherer->used, text, size);
    cell[size] = '\0';
    space->cells[gatherer->count++] = cell;
    gatherer->used += size + 1;
    gatherer->filled |= size > 0;
    gatherer->quoted = quoted_empty;
}

static void end_row(int terminator, void *context) {
    Gatherer *gatherer = context;
    const CsvReading *reading = gatherer->reading;
    Row row = {reading->space->cells, gatherer->count, gatherer->line};
    // A lone "" is how pandas writes a missing value in a table of one column.
    if (gatherer->status == RLREACH_OK &&
        (gatherer->filled || (row.count == 1 && gatherer->quoted)))
        gatherer->status = reading->handle(reading->context, &row, gatherer->error);
    gatherer->line += !(terminator == CSV_LF && gatherer->after_return && row.count == 0);
    gatherer->after_return = terminator == CSV_CR;
    gatherer->line += gatherer->inner_lines;
    gatherer->count = gatherer->used = gatherer->inner_lines = 0;
    gatherer->filled = false;
}

static Status feed(struct csv_parser *parser, Gatherer *gatherer, const char *bytes, size_t size) {
    const char *nul = memchr(bytes, '\0', size);
    size_t text_size = nul ? (size_t)(nul - bytes) : size;
    gatherer->any_quotes |= memchr(bytes, '"', size) != NULL;
    if (csv_parse(parser, bytes, text_size, end_cell, end_row, gatherer) != text_size)
        return OUT_OF_MEMORY(gatherer->error);
    TRY(gatherer->status);
    if (nul)
        return REFUSE(gatherer->error, here(gatherer),
                      "this is not UTF-8 text (a workbook, or UTF-16?); save it as CSV in UTF-8");
    return csv_get_buffer_size(parser) > 2 * MAX_ROW_BYTES ? refuse_long_row(gatherer) : RLREACH_OK;
}

static Status feed_all(struct csv_parser *parser, Gatherer *gatherer, char *buffer, size_t size,
                       FILE *file) {
    size_t mark = size >= 3 && memcmp(buffer, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    TRY(feed(parser, gatherer, buffer + mark, size - mark));
    for (size_t more; file && (more = fread(buffer, 1, size, file)) > 0;)
        TRY(feed(parser, gatherer, buffer, more));
    if (file && ferror(file))
        return REFUSE(gatherer->error, here(gatherer), "cannot read on: %s", strerror(errno));
    // Strict only now: a stray quote in a title is harmless, but an open one swallows rows.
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
