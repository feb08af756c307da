#include "run/open_cells.h"

#include <string.h>

#include "run/rows.h"

#define NOT_FOUND SIZE_MAX
// What it costs to select a cell anew, and to gather one of its values. Computing a cell of a
// closed form costs 1.
#define SELECTING_COST 0.5
#define GATHERING_COST 0.12

Status open_cells_make(OpenCells *open, const Pass *pass, Pool *pool, Error *error) {
    *open = (OpenCells){pass};
    size_t cells = product_over(pass->block, pass->axes);
    ALLOCATE(open->homes, pool, cells);
    ALLOCATE(open->selection, pool, cells);
    ALLOCATE(open->found_at, pool, cells);
    for (const Step *step = pass->program.first; step; step = step->next)
        for (const Buffer *out = step->out; out < step->out + step->out_count; out++)
            open->regathered += out->selected_offset != out->offset && (out->axes & pass->looped);
    const Program *screen = pass->first_yes.screen;
    return screen ? workspace_make(&open->screen, screen, pool, error) : RLREACH_OK;
}

static AxisSet kept_axes(const OpenCells *open) {
    return open->pass->axes & ~open->pass->looped;
}

static bool differ(const size_t one[], const size_t other[], AxisSet axes) {
    EACH_AXIS (axis, axes)
        if (one[axis] != other[axis])
            return true;
    return false;
}

static void find_homes(OpenCells *open, const Box *block) {
    size_t strides[MAX_AXES];
    strides_of(strides, block->extent, kept_axes(open));
    Rows rows;
    rows_start(&rows, open->pass->axes, block->extent, strides, 0);
    do {
        for (size_t i = 0; i < rows.length; i++)
            open->homes[rows.from + i] = (uint32_t)(rows.to + i * rows.step);
    } while (rows_next(&rows));
}

static void start_run(OpenCells *open, Workspace *workspace, const Box *block) {
    open->count = product_over(block->extent, kept_axes(open));
    open->moment = open->found = open->closed = open->dropped = open->wasted = 0;
    memset(open->found_at, 0xFF, open->count * sizeof *open->found_at); // fills it with NOT_FOUND
    open->screening = open->pass->first_yes.screen != NULL;
    workspace_select(workspace, NULL, 0);
}

// T mostly rises, so the blocks that follow one with a cell in range are not worth a test.
static bool is_out_of_range(OpenCells *open, const Box *block) {
    if (!open->screening)
        return false;
    const Program *screen = open->screen.program;
    const Buffer *flag = screen->fields[F_IN_RANGE];
    workspace_evaluate(&open->screen, block, open->pass->axes);
    open->screening = screen->problem->kernels->sum(buffer_values(&open->screen, flag),
                                                    product_over(block->extent, flag->shape)) == 0;
    return open->screening;
}

// A closed form is so quick that closed cells are dropped only once they have cost as much as
// dropping them does.
static bool worth_selecting(OpenCells *open) {
    size_t idle = open->closed - open->dropped;
    if (open->pass->slow || idle == 0)
        return idle > 0;
    double left = (double)(open->count - open->closed);
    if (!open->dropped && (double)idle < left * GATHERING_COST * (double)open->regathered)
        return false;
    open->wasted += idle;
    return (double)open->wasted >= SELECTING_COST * left;
}

static void select_anew(OpenCells *open, Workspace *workspace, const Box *block) {
    size_t count = 0, cells = product_over(block->extent, open->pass->axes), moment = open->moment;
    for (uint32_t cell = 0; cell < cells; cell++) {
        open->selection[count] = cell;
        count += open->found_at[open->homes[cell]] >= moment;
    }
    workspace_select(workspace, open->selection, count);
    open->dropped = open->closed;
    open->wasted = 0;
}

bool select_open_cells(OpenCells *open, Workspace *workspace, const Box *tile, const Box *block) {
    const Pass *pass = open->pass;
    if (!differ(block->start, tile->start, pass->looped))
        start_run(open, workspace, block);
    int axis = pass->first_yes.axis;
    size_t moment = axis == NO_AXIS ? open->moment + 1 : block->start[axis];
    open->closed = moment != open->moment ? open->found : open->closed;
    open->moment = moment;
    if (open->closed == open->count || is_out_of_range(open, block))
        return false;
    bool reshaped = differ(block->extent, open->block.extent, pass->axes);
    if (reshaped) {
        open->block = *block;
        find_homes(open, block);
    }
    if (worth_selecting(open) || (reshaped && open->dropped))
        select_anew(open, workspace, block);
    return true;
}

bool close_found_cells(OpenCells *open, Workspace *workspace) {
    size_t yeses = workspace_list_flagged(workspace, open->pass->first_yes.yes), found = 0;
    size_t moment = open->moment;
    for (size_t i = 0; i < yeses; i++) {
        size_t *found_at =
            &open->found_at[open->homes[selected_cell(workspace, workspace->flagged[i])]];
        found += *found_at == NOT_FOUND;
        *found_at = *found_at < moment ? *found_at : moment;
    }
    open->found += found;
    return yeses > 0;
}
