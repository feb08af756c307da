// Turns a CSV file's rows into a table's.
#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "io/csv_layout.h"

#define BUFFER_BYTES ((size_t)1 << 18)

typedef enum { CELL_NUMBER, CELL_MISSING, CELL_TEXT } CellKind;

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

static CellKind read_cell(const char *text, double *value, char *mark) {
    static const char *const missing[] = {"",     "nan",  "-nan", "na",   "n/a",
                                          "#n/a", "null", "none", "<na>", NULL};
    if (parse_number(text, value, mark) || parse_grouped_number(text, value, mark))
        return CELL_NUMBER;
    *mark = '\0';
    *value = NAN;
    return index_of_name(text, missing) >= 0 ? CELL_MISSING : CELL_TEXT;
}

static CellKind read_column(const Row *row, size_t index, const InputInfo *input, double *value,
                            char *mark) {
    const char *text = index < row->count ? row->cells[index] : "";
    CellKind kind = read_cell(text, value, mark);
    if (kind == CELL_TEXT && input && input->field == F_ON_GROUND && parse_truth(text, value))
        return CELL_NUMBER;
    return kind;
}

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
    bool comma_usual = loader->layout.separator == ';';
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
        char mark;
        if (read_column(row, column->index, column->input, &values[i], &mark) == CELL_TEXT) {
            Origin origin = table_place(table, row->line, column, place);
            return REFUSE(error, origin, "%s`%.80s` is not a number", place,
                          row->cells[column->index]);
        }
        if (mark)
            note_mark(mark == '.' ? &loader->point : &loader->comma, row, column);
    }
    return table_add_row(table, values, row->line, error);
}

// Such as "1.5s", and unlike the units "0-100" and "1/s".
static bool is_spoilt_number(const char *text) {
    text += *text == '-';
    size_t digits = strspn(text, "0123456789.,");
    return digits > 0 && text[digits] != '-' && text[digits] != '/';
}

// Between the header and the data there may be more rows of words, such as units.
static bool starts_data(const Table *table, const Row *row) {
    size_t kinds[3] = {0};
    double value;
    char mark;
    for (size_t i = 0; i < table->column_count; i++) {
        size_t index = table->columns[i].index;
        CellKind kind = read_column(row, index, table->columns[i].input, &value, &mark);
        kinds[kind == CELL_TEXT && is_spoilt_number(row->cells[index]) ? CELL_NUMBER : kind]++;
    }
    if (kinds[CELL_NUMBER] || kinds[CELL_TEXT])
        return kinds[CELL_NUMBER] > 0;
    for (size_t i = 0; i < row->count; i++)
        if (*row->cells[i] && read_cell(row->cells[i], &value, &mark) != CELL_TEXT)
            return true;
    return false;
}

static Status check_units_row(const Table *table, const Row *row, Error *error) {
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].index < row->count)
            TRY(check_stated_unit(&table->columns[i], row->cells[table->columns[i].index],
                                  (Origin){table->given->path, row->line}, error));
    return RLREACH_OK;
}

static bool reads_by_number_only(const GivenTable *given) {
    for (size_t i = 0; i < given->choice_count; i++)
        if (given->choices[i].header)
            return false;
    return given->choice_count > 0;
}

// With no header to find, the columns are settled by the first row with a number in one of them.
// A lone number in a table of several columns is a title.
static bool shows_columns(const GivenTable *given, const Row *row) {
    bool by_number = reads_by_number_only(given), found = false;
    for (size_t i = 0; by_number && i < given->choice_count; i++) {
        double value;
        char mark;
        const ColumnChoice *choice = &given->choices[i];
        if (row->count == 1 && choice->number > 1)
            return false;
        found |= read_column(row, choice->number - 1, choice->input, &value, &mark) == CELL_NUMBER;
    }
    return found || (!by_number && row->count > 1);
}

static Status settle_columns(Loader *loader, const Row *row, Error *error) {
    Table *table = loader->table;
    const char *const *headers = row->cells;
    if (reads_by_number_only(table->given)) {
        const char **blank;
        ALLOCATE(blank, table->pool, row->count);
        for (size_t i = 0; i < row->count; i++)
            blank[i] = "";
        headers = blank;
    }
    loader->width = row->count;
    return table_choose_columns(table, headers, row->count, (Origin){table->given->path, row->line},
                                error);
}

static Status take_row(void *context, const Row *row, Error *error) {
    Loader *loader = context;
    Table *table = loader->table;
    size_t header_line = loader->layout.header_line;
    bool comment = row->cells[0][0] == '#' && (row->count == 1 || row->cells[0][1] == ' ');
    if (row->line < header_line || (comment && row->line != header_line))
        return RLREACH_OK;
    if (!loader->width) {
        if (!header_line && !shows_columns(table->given, row))
            return RLREACH_OK;
        TRY(settle_columns(loader, row, error));
        if (header_line)
            return RLREACH_OK;
    }
    if (table->rows == 0 && !starts_data(table, row))
        return check_units_row(table, row, error);
    return add_data(loader, row, error);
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
