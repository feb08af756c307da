#include "table/csv_preamble.h"

#include "table/csv_cells.h"

static Status keep_row(Pool *pool, const Row *row, Row *kept, Error *error) {
    const char **cells;
    ALLOCATE(cells, pool, row->count);
    for (size_t i = 0; i < row->count; i++)
        OBTAIN(cells[i], pool_copy_text(pool, row->cells[i]));
    *kept = (Row){cells, row->count, row->line};
    return RLREACH_OK;
}

Status preamble_add(Preamble *preamble, const Row *row, bool is_heading, Error *error) {
    if (!preamble->last_text)
        ALLOCATE(preamble->last_text, preamble->pool, MAX_ROW_CELLS);
    if (preamble->rows < MOST_KEPT_ROWS)
        TRY(keep_row(preamble->pool, row, &preamble->kept[preamble->rows], error));
    preamble->rows++;
    preamble->last = (Row){.count = row->count, .line = row->line};
    if (is_heading)
        preamble->heading_rows = preamble->rows;
    for (size_t i = 0; i < row->count; i++)
        if (read_cell(row, i, NULL).kind == CELL_TEXT)
            preamble->last_text[i] = preamble->rows;
    return RLREACH_OK;
}

size_t preamble_end(Preamble *preamble, const Row *first) {
    for (size_t i = 0; i < first->count && preamble->rows; i++)
        if (preamble->last_text[i] > preamble->heading_rows &&
            read_cell(first, i, NULL).kind == CELL_NUMBER)
            preamble->heading_rows = preamble->last_text[i];
    return preamble->rows - preamble->heading_rows;
}

// Data could be the same as a row of numbers by chance, unless that lacks its first cell.
static bool looks_like_data(const Row *row) {
    return *row->cells[0] && !count_cells(row, CELL_TEXT) && !count_cells(row, CELL_SPOILT);
}

bool preamble_has(const Preamble *preamble, const Row *row) {
    for (size_t i = 0; i < preamble->heading_rows && i < MOST_KEPT_ROWS; i++)
        if (same_cells(&preamble->kept[i], row) && !looks_like_data(row))
            return true;
    return false;
}
