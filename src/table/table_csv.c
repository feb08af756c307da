#include "table/table_csv.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/system.h"
#include "config/outcome.h"
#include "table/csv_cells.h"
#include "table/csv_layout.h"
#include "table/csv_marks.h"
#include "table/csv_preamble.h"
#include "table/table_headers.h"
#include "table/table_units.h"

#define BUFFER_BYTES ((size_t)1 << 18)
#define ROUNDED_SUM 0.01 // the share by which a total may be off, as a spreadsheet shows it

typedef struct {
    Table *table;
    Pool *scratch;
    CsvLayout layout;
    size_t width; // of the header, or else of the first row with a value; 0 until then
    bool header_is_comment;
    bool has_heading_words; // a row has had words in the columns that are chosen by number
    size_t doubtful_line;   // the last row's, if it lacked a value and might have been a title
    Preamble preamble;
    Marks marks;
    double sums[MOST_COLUMNS]; // of each column that is read, unscaled
} Loader;

static Origin origin_of(const Loader *loader, const Row *row) {
    return (Origin){loader->table->given->path, row->line};
}

// ---- Rows of data

// Between spaces an empty cell leaves no trace, and the cells after it move left. A row without its
// name does the same. So in those layouts a short row is refused too.
static Status check_width(const Loader *loader, const Row *row, Error *error) {
    bool is_long = false;
    for (size_t i = loader->width; i < row->count; i++)
        is_long |= *row->cells[i] != '\0';
    bool must_be_full = loader->layout.separator == ' ' || loader->layout.row_names;
    if (!is_long && (row->count >= loader->width || !must_be_full))
        return RLREACH_OK;
    char place[256];
    Origin origin = table_place(loader->table, row->line, NULL, place);
    return REFUSE(error, origin, "%sit has %zu cell%s where the table has %zu columns; %s", place,
                  row->count, row->count == 1 ? "" : "s", loader->width,
                  is_long ? "does a number or a name hold the separator, or a column lack a header?"
                          : "write a missing value as NaN");
}

static Status refuse_text(const TableColumn *column, const char *text, Origin origin,
                          const char *place, Error *error) {
    if (column->input == &outcome_info)
        return refuse_outcome(text, origin, place, error);
    return REFUSE(error, origin, "%s`%.80s` is not a number", place, text);
}

static Status add_data(Loader *loader, const Row *row, Error *error) {
    Table *table = loader->table;
    TRY(check_width(loader, row, error));
    double values[MOST_COLUMNS];
    loader->doubtful_line = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        Cell cell = read_cell(row, column->index, column->input);
        values[i] = cell.value;
        if (cell.kind == CELL_SPOILT || cell.kind == CELL_TEXT) {
            char place[256];
            Origin origin = table_place(table, row->line, column, place);
            return refuse_text(column, row->cells[column->index], origin, place, error);
        }
        if (cell.kind == CELL_MISSING && loader->preamble.kept[0].line < loader->layout.header_line)
            loader->doubtful_line = row->line;
        loader->sums[i] += cell.kind == CELL_NUMBER ? cell.value : 0;
        if (cell.mark)
            note_mark(&loader->marks, cell.mark, row, column);
    }
    return table_add_row(table, values, row->line, error);
}

// A spreadsheet's row of totals is known by its sums too, since a player may be named Total.
static bool is_total(const Loader *loader, const Row *row) {
    static const char *const labels[] = {"total", "totals", "grand total", "sum", NULL};
    const Table *table = loader->table;
    if (table->rows < 2 || index_of_name(row->cells[0], labels) < 0)
        return false;
    bool has_a_sum = false;
    for (size_t i = 0; i < table->column_count; i++) {
        double stated = read_cell(row, table->columns[i].index, NULL).value;
        if (fabs(stated - loader->sums[i]) > ROUNDED_SUM * fmax(fabs(stated), 1))
            return false;
        has_a_sum |= fabs(stated) > 0;
    }
    return has_a_sum;
}

// Rows that lack their values keep their places, so that tables from one file stay in step.
static Status start_data(Loader *loader, const Row *row, Error *error) {
    double missing[MOST_COLUMNS];
    for (size_t i = 0; i < MOST_COLUMNS; i++)
        missing[i] = NAN;
    size_t count = preamble_end(&loader->preamble, row);
    if (count && loader->preamble.last.count < loader->width)
        TRY(check_width(loader, &loader->preamble.last, error));
    for (; count > 0; count--)
        TRY(table_add_row(loader->table, missing, row->line, error));
    return add_data(loader, row, error);
}

// ---- Headers

static Status with_row_name(const Loader *loader, Row *header, Error *error) {
    if (!loader->layout.row_names)
        return RLREACH_OK;
    const char **cells;
    ALLOCATE(cells, loader->scratch, header->count + 1);
    cells[0] = "";
    memcpy(cells + 1, header->cells, header->count * sizeof *cells);
    *header = (Row){cells, header->count + 1, header->line};
    return RLREACH_OK;
}

static Status take_header(Loader *loader, Row row, Error *error) {
    loader->header_is_comment = starts_with_hash(&row);
    TRY(preamble_add(&loader->preamble, &row, true, error));
    TRY(with_row_name(loader, &row, error));
    loader->width = row.count;
    return table_choose_columns(loader->table, row.cells, row.count, origin_of(loader, &row),
                                error);
}

// Two names are asked for, since one may be a word in a row of units or notes.
static bool is_another_header(const Loader *loader, const Row *row) {
    const Table *table = loader->table;
    return loader->layout.header_line &&
           read_cell(row, table->columns[0].index, NULL).kind != CELL_NUMBER &&
           row->count + loader->layout.row_names == loader->width &&
           starts_with_hash(row) == loader->header_is_comment &&
           count_wanted(table->given, row->cells, row->count) > 1 && !count_cells(row, CELL_NUMBER);
}

static Status check_another_header(const Loader *loader, Row row, Error *error) {
    TRY(with_row_name(loader, &row, error));
    Origin origin = origin_of(loader, &row);
    if (!table_fits_header(loader->table, row.cells, row.count))
        return REFUSE(error, origin,
                      "this header has other columns, or another order, than the one in row %zu; "
                      "keep one of them, or split the file",
                      loader->layout.header_line);
    return RLREACH_OK;
}

// Appending to a file repeats its heading. A title that differs would have been read as data.
static Status skip_repeat(Loader *loader, const Row *row, Error *error) {
    if (loader->doubtful_line && count_wanted(loader->table->given, row->cells, row->count))
        return REFUSE(error, origin_of(loader, row),
                      "the header is repeated here, and row %zu above it could be a title or data; "
                      "remove the second heading",
                      loader->doubtful_line);
    loader->doubtful_line = 0;
    return RLREACH_OK;
}

// ---- Rows before the first value

typedef struct {
    size_t of[CELL_KINDS];
} CellCounts;

static CellCounts count_read_cells(const TableColumn columns[], size_t count, const Row *row) {
    CellCounts cells = {0};
    for (size_t i = 0; i < count; i++)
        cells.of[read_cell(row, columns[i].index, columns[i].input).kind]++;
    return cells;
}

static Status take_units(const Loader *loader, TableColumn columns[], size_t count, const Row *row,
                         Error *error) {
    for (size_t i = 0; i < count; i++)
        if (columns[i].index < row->count)
            TRY(take_stated_unit(&columns[i], row->cells[columns[i].index],
                                 !loader->table->given->choice_count, origin_of(loader, row),
                                 error));
    return RLREACH_OK;
}

// Between the header and the data there may be more rows of words, such as units.
static Status take_row_under_header(Loader *loader, Row row, Error *error) {
    Table *table = loader->table;
    const Row as_written = row;
    if (row.count + 1 == loader->width && !count_cells(&row, CELL_NUMBER))
        TRY(with_row_name(loader, &row, error));
    CellCounts cells = count_read_cells(table->columns, table->column_count, &row);
    if (cells.of[CELL_NUMBER] || cells.of[CELL_SPOILT])
        return start_data(loader, &as_written, error);
    bool is_words = cells.of[CELL_TEXT] || (row.count == 1 && count_cells(&row, CELL_TEXT));
    TRY(is_words ? take_units(loader, table->columns, table->column_count, &row, error)
                 : check_width(loader, &as_written, error));
    return preamble_add(&loader->preamble, &as_written, is_words, error);
}

// pandas heads columns that have no names with 0, 1, 2, and its index with nothing.
static bool counts_columns(const Row *row, size_t first) {
    for (size_t i = first; i < row->count; i++) {
        Cell cell = read_cell(row, i, NULL);
        if (cell.value != (double)(i - first) || cell.mark)
            return false;
    }
    return row->count >= 3;
}

static Status start_data_without_header(Loader *loader, const Row *row, Error *error) {
    if (counts_columns(row, 0))
        return REFUSE(error, origin_of(loader, row),
                      "0, 1, 2 could be a header or data; remove a header, and write data as 0.0");
    const char **blank;
    ALLOCATE(blank, loader->scratch, row->count);
    for (size_t i = 0; i < row->count; i++)
        blank[i] = "";
    loader->width = row->count;
    TRY(table_choose_columns(loader->table, blank, row->count, origin_of(loader, row), error));
    return start_data(loader, row, error);
}

// Where columns are chosen by number, there is no header to find.
static Status look_for_data(Loader *loader, const Row *row, Error *error) {
    const GivenTable *given = loader->table->given;
    TableColumn columns[MOST_COLUMNS];
    bool is_title = !*row->cells[0] && counts_columns(row, 1);
    for (size_t i = 0; i < given->choice_count; i++) {
        const ColumnChoice *choice = &given->choices[i];
        columns[i] = (TableColumn){choice->input, choice->number - 1, .scale = choice->scale};
        is_title |= row->count == 1 && choice->number > 1;
    }
    CellCounts cells = count_read_cells(columns, given->choice_count, row);
    // A header such as `x1` looks spoilt too, but does not follow a number.
    bool is_spoilt = cells.of[CELL_SPOILT] && read_cell(row, 0, NULL).kind == CELL_NUMBER;
    if (!is_title && (cells.of[CELL_NUMBER] || is_spoilt))
        return start_data_without_header(loader, row, error);
    TRY(take_units(loader, columns, given->choice_count, row, error));
    // Words alone are a title, unless they come under a header, where they name a row.
    bool has_words = cells.of[CELL_TEXT] || cells.of[CELL_SPOILT];
    is_title |= !loader->has_heading_words && !count_cells(row, CELL_NUMBER) &&
                count_cells(row, CELL_MISSING) < row->count;
    loader->has_heading_words |= has_words;
    return preamble_add(&loader->preamble, row, is_title || has_words, error);
}

// ---- The file

static bool reads_by_number_only(const GivenTable *given) {
    for (size_t i = 0; i < given->choice_count; i++)
        if (given->choices[i].header)
            return false;
    return given->choice_count > 0 && !given->outcome.header;
}

// In a column that is not read, #7 may be a row's name. Text from a web page may keep its fences.
static bool is_comment(const Table *table, const Row *row) {
    if (!starts_with_hash(row))
        return row->count == 1 && strncmp(row->cells[0], "```", 3) == 0;
    bool first_is_read = false;
    for (size_t i = 0; i < table->column_count; i++)
        first_is_read |= table->columns[i].index == 0;
    return first_is_read || row->count == 1 || row->cells[0][1] == ' ';
}

static Status take_row_before_header(Loader *loader, const Row *row, Error *error) {
    size_t header_line = loader->layout.header_line;
    if (row->line != header_line && is_comment(loader->table, row))
        return RLREACH_OK;
    if (reads_by_number_only(loader->table->given))
        return look_for_data(loader, row, error);
    // Where no row names the columns, the first that could have done so shows what is wrong.
    if (header_line ? row->line < header_line : row->count == 1)
        return preamble_add(&loader->preamble, row, true, error);
    return take_header(loader, *row, error);
}

static Status take_row(void *context, const Row *row, Error *error) {
    Loader *loader = context;
    if (!loader->width)
        return take_row_before_header(loader, row, error);
    if (preamble_has(&loader->preamble, row))
        return skip_repeat(loader, row, error);
    if (is_another_header(loader, row)) {
        TRY(check_another_header(loader, *row, error));
        return skip_repeat(loader, row, error);
    }
    if (is_comment(loader->table, row) || is_total(loader, row))
        return RLREACH_OK;
    return loader->table->rows ? add_data(loader, row, error)
                               : take_row_under_header(loader, *row, error);
}

static Status load(Table *table, FILE *file, Pool *scratch, Error *error) {
    const GivenTable *given = table->given;
    char *buffer;
    RowSpace *space;
    ALLOCATE(buffer, scratch, BUFFER_BYTES + 1);
    ALLOCATE(space, scratch, 1);
    size_t size = fread(buffer, 1, BUFFER_BYTES, file);
    Loader loader = {table, scratch, .preamble.pool = scratch};
    TRY(csv_find_layout(given, buffer, size, space, &loader.layout, error));
    CsvReading reading = {loader.layout.separator, given->path, space, take_row, &loader};
    TRY(csv_read_rows(&reading, buffer, size, file, error));
    if (!loader.width && size)
        return REFUSE(
            error, ((Origin){given->path, 0}),
            "the columns of the table %s are not there; are its cells set apart by " SEPARATOR_NAMES
            "?",
            given->name);
    bool comma_usual = loader.layout.separator == ';' && !loader.layout.one_column;
    return check_marks(&loader.marks, comma_usual, table, error);
}

Status table_read_csv(Table *table, Error *error) {
    FILE *file = open_to_read(table->given->path);
    if (!file)
        return REFUSE(error, table->given->origin, "cannot open %s: %s", table->given->path,
                      strerror(errno));
    Pool scratch = {0};
    Status status = load(table, file, &scratch, error);
    pool_free(&scratch);
    (void)fclose(file);
    return status;
}
