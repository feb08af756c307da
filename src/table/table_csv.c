#include "table/table_csv.h"

#include <errno.h>
#include <string.h>

#include "table/csv_cells.h"
#include "table/csv_layout.h"
#include "table/table_headers.h"
#include "table/table_units.h"

#define BUFFER_BYTES ((size_t)1 << 18)

// The numbers seen with a decimal point, or with a decimal comma.
typedef struct {
    size_t line; // of the first, or 0
    const TableColumn *column;
    char text[32];
    bool sure; // one of them could not be a whole number with its thousands marked
} MarkUse;

typedef struct {
    Table *table;
    CsvLayout layout;
    size_t width; // of the header, or else of the first row of data
    MarkUse point, comma;
} Loader;

static bool could_mark_thousands(const char *text) {
    text += *text == '-' || *text == '+';
    size_t before = strcspn(text, ".,");
    return before >= 1 && before <= 3 && *text != '0' && strlen(text + before) == 4 &&
           !strpbrk(text, "eE");
}

static void note_mark(MarkUse *use, const Row *row, const TableColumn *column) {
    if (!use->line) {
        *use = (MarkUse){.line = row->line, .column = column};
        APPEND(use->text, "%s", row->cells[column->index]);
    }
    use->sure = use->sure || !could_mark_thousands(row->cells[column->index]);
}

static Status check_marks(const Loader *loader, Error *error) {
    bool comma_usual = loader->layout.separator == ';' && !loader->layout.one_column;
    const MarkUse *usual = comma_usual ? &loader->comma : &loader->point;
    const MarkUse *other = comma_usual ? &loader->point : &loader->comma;
    if (!other->line || (other->sure && !usual->line))
        return RLREACH_OK;
    char place[256];
    Origin origin = table_place(loader->table, other->line, other->column, place);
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

static Status add_data(Loader *loader, const Row *row, Error *error) {
    Table *table = loader->table;
    char place[256];
    for (size_t i = loader->width; i < row->count; i++)
        if (*row->cells[i]) {
            Origin origin = table_place(table, row->line, NULL, place);
            return REFUSE(error, origin,
                          "%sit has %zu cells where the table has %zu columns; does a number or a "
                          "name hold the separator?",
                          place, row->count, loader->width);
        }
    double values[INPUT_COUNT] = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        const TableColumn *column = &table->columns[i];
        Cell cell = read_cell(row, column->index, column->input);
        values[i] = cell.value;
        if (cell.kind == CELL_SPOILT || cell.kind == CELL_TEXT) {
            Origin origin = table_place(table, row->line, column, place);
            return REFUSE(error, origin, "%s`%.80s` is not a number", place,
                          row->cells[column->index]);
        }
        if (cell.mark)
            note_mark(cell.mark == '.' ? &loader->point : &loader->comma, row, column);
    }
    return table_add_row(table, values, row->line, error);
}

// Between the header and the data there may be more rows of words, such as units.
static bool starts_data(const Table *table, const Row *row) {
    size_t kinds[CELL_KINDS] = {0};
    for (size_t i = 0; i < table->column_count; i++)
        kinds[read_cell(row, table->columns[i].index, table->columns[i].input).kind]++;
    if (kinds[CELL_MISSING] < table->column_count)
        return kinds[CELL_NUMBER] + kinds[CELL_SPOILT] > 0;
    for (size_t i = 0; i < row->count; i++)
        if ((*row->cells[i] || row->count == 1) && read_cell(row, i, NULL).kind != CELL_TEXT)
            return true;
    return false;
}

static Status take_units(const Table *table, TableColumn columns[], size_t count, const Row *row,
                         Error *error) {
    for (size_t i = 0; i < count; i++)
        if (columns[i].index < row->count)
            TRY(take_stated_unit(&columns[i], row->cells[columns[i].index],
                                 !table->given->choice_count,
                                 (Origin){table->given->path, row->line}, error));
    return RLREACH_OK;
}

static bool reads_by_number_only(const GivenTable *given) {
    for (size_t i = 0; i < given->choice_count; i++)
        if (given->choices[i].header)
            return false;
    return given->choice_count > 0;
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

// With no header to find, the columns are settled by the first row with a number in one of them.
static Status look_for_data(Loader *loader, const Row *row, Error *error) {
    Table *table = loader->table;
    const GivenTable *given = table->given;
    Origin origin = {given->path, row->line};
    TableColumn columns[INPUT_COUNT];
    bool has_number = false, is_title = false;
    for (size_t i = 0; i < given->choice_count; i++) {
        const ColumnChoice *choice = &given->choices[i];
        columns[i] = (TableColumn){choice->input, choice->number - 1, .scale = choice->scale};
        has_number |= read_cell(row, columns[i].index, choice->input).kind == CELL_NUMBER;
        is_title |= row->count == 1 && choice->number > 1;
    }
    if (!has_number || is_title || (!*row->cells[0] && counts_columns(row, 1)))
        return take_units(table, columns, given->choice_count, row, error);
    if (counts_columns(row, 0))
        return REFUSE(error, origin,
                      "0, 1, 2 could be a header or data; remove a header, and write data as 0.0");

    const char **blank;
    ALLOCATE(blank, table->pool, row->count);
    for (size_t i = 0; i < row->count; i++)
        blank[i] = "";
    loader->width = row->count;
    TRY(table_choose_columns(table, blank, row->count, origin, error));
    return add_data(loader, row, error);
}

// In a column that is not read, #7 may be a row's name.
static bool is_comment(const Table *table, const Row *row) {
    if (!starts_with_hash(row))
        return false;
    bool first_is_read = false;
    for (size_t i = 0; i < table->column_count; i++)
        first_is_read |= table->columns[i].index == 0;
    return first_is_read || row->count == 1 || row->cells[0][1] == ' ';
}

static Status take_row(void *context, const Row *row, Error *error) {
    Loader *loader = context;
    Table *table = loader->table;
    size_t header_line = loader->layout.header_line;
    if (row->line < header_line || (row->line != header_line && is_comment(table, row)))
        return RLREACH_OK;
    if (loader->width && table->rows == 0 && !starts_data(table, row))
        return take_units(table, table->columns, table->column_count, row, error);
    if (loader->width)
        return add_data(loader, row, error);
    if (reads_by_number_only(table->given))
        return look_for_data(loader, row, error);
    // Where no row names the columns, the first that could have done so shows what is wrong.
    if (!header_line && row->count == 1)
        return RLREACH_OK;
    loader->width = row->count;
    return table_choose_columns(table, row->cells, row->count,
                                (Origin){table->given->path, row->line}, error);
}

static Status load(Table *table, FILE *file, Pool *scratch, Error *error) {
    const GivenTable *given = table->given;
    char *buffer;
    RowSpace *space;
    ALLOCATE(buffer, scratch, BUFFER_BYTES);
    ALLOCATE(space, scratch, 1);
    size_t size = fread(buffer, 1, BUFFER_BYTES, file);
    Loader loader = {.table = table};
    TRY(csv_find_layout(given, buffer, size, space, &loader.layout, error));
    CsvReading reading = {loader.layout.separator, given->path, space, take_row, &loader};
    TRY(csv_read_rows(&reading, buffer, size, file, error));
    if (!loader.width && size)
        return REFUSE(error, ((Origin){given->path, 0}),
                      "the columns of the table %s are not there; are its cells set apart by "
                      "commas, semicolons or tabs?",
                      given->name);
    return check_marks(&loader, error);
}

Status table_read_csv(Table *table, Error *error) {
    FILE *file = fopen(table->given->path, "rb");
    if (!file)
        return REFUSE(error, table->given->origin, "cannot open %s: %s", table->given->path,
                      strerror(errno));
    Pool scratch = {0};
    Status status = load(table, file, &scratch, error);
    pool_free(&scratch);
    (void)fclose(file);
    return status;
}
