#include "run/workspace.h"

#include <string.h>

#define CACHE_LINE_FLOATS 16

static bool never_stop(void *context) {
    (void)context;
    return false;
}

Status workspace_make(Workspace *workspace, const Program *program, Pool *pool, Error *error) {
    *workspace = (Workspace){.program = program, .fresh = true};
    size_t spare = padded(product_over(program->block, program->shape));
    float *floats;
    ALLOCATE(floats, pool, CACHE_LINE_FLOATS + program->floats + 2 * spare);
    workspace->floats = floats + -((uintptr_t)floats / sizeof *floats) % CACHE_LINE_FLOATS;
    workspace->spare[0] = workspace->floats + program->floats;
    workspace->spare[1] = workspace->spare[0] + spare;
    ALLOCATE(workspace->flagged, pool, spare);
    ALLOCATE(workspace->batch, pool, 1);
    workspace->batch->settings = &program->problem->settings;
    workspace->batch->should_stop = never_stop;
    return RLREACH_OK;
}

// Adds the missing axes from the innermost out, so that the largest copies are the simplest.
static void broadcast(const Workspace *workspace, const Buffer *from, const Buffer *to) {
    const size_t *extent = workspace->block.extent;
    const float *source = buffer_values(workspace, from);
    AxisSet missing = to->shape & ~from->shape;
    for (int turn = 0; missing; turn ^= 1) {
        AxisSet outer = axis_bit(last_axis(missing)) * 2 - 1;
        AxisSet rows = from->shape & outer;
        AxisSet added = rows ? missing & ~(axis_bit(last_axis(rows)) - 1) : missing;
        missing &= ~added;
        float *target = missing ? workspace->spare[turn] : buffer_values(workspace, to);
        workspace->program->problem->kernels->repeat(target, source, product_over(extent, rows),
                                                     product_over(extent, added),
                                                     product_over(extent, to->shape & ~outer));
        source = target;
    }
}

static Operand input_of_step(const Workspace *workspace, const Step *step, size_t index) {
    Operand operand = buffer_operand(workspace, step->in[index]);
    if (step->selective)
        operand.values = selected_values(workspace, step->in[index]);
    return operand;
}

size_t workspace_list_flagged(Workspace *workspace, const Buffer *flag) {
    if (workspace->listed != flag)
        workspace->flagged_count = workspace->program->problem->kernels->list_flagged(
            workspace->flagged, selected_values(workspace, flag), selected_count(workspace));
    workspace->listed = flag;
    return workspace->flagged_count;
}

static void spread(Workspace *workspace, const Step *step, size_t count) {
    const float *values = selected_values(workspace, step->in[0]);
    float *out = buffer_values(workspace, step->out);
    memset(out, 0, count * sizeof *out);
    for (size_t i = workspace_list_flagged(workspace, step->in[1]); i-- > 0;)
        out[selected_cell(workspace, workspace->flagged[i])] = values[workspace->flagged[i]];
}

static void run_stage(const Workspace *workspace, const Step *step, size_t count) {
    Batch *batch = workspace->batch;
    batch->count = count;
    batch->memory = (StageMemory){workspace->floats + step->memory_offset, step->memory_cells};
    for (size_t i = 0; step->stage->reads[i]; i++)
        batch->in[step->stage->reads[i]] = input_of_step(workspace, step, i);
    for (size_t i = 0; i < step->out_count; i++) {
        batch->out[step->stage->writes[i]] = buffer_values(workspace, &step->out[i]);
        batch->unread[step->stage->writes[i]] = !step->out[i].read;
    }
    step->stage->run(batch);
    // Left in place, these would let a later stage use a field that it did not list. That works
    // for one case, where all arrays have one shape, and reads out of bounds in a sweep.
    for (const FieldId *field = step->stage->reads; *field; field++)
        batch->in[*field].values = NULL;
    for (const FieldId *field = step->stage->writes; *field; field++)
        batch->out[*field] = NULL;
}

static void run_step(Workspace *workspace, const Step *step) {
    const Kernels *kernels = workspace->program->problem->kernels;
    size_t count = step->selective ? selected_count(workspace)
                                   : product_over(workspace->block.extent, step->shape);
    float *out = buffer_values(workspace, step->out);
    Column column = step->column;
    switch (step->kind) {
    case STEP_LOAD:
        column.values += step->axes ? workspace->block.start[column.axis] * column.stride : 0;
        kernels->narrow(out, column.values, column.stride, count, step->conversion);
        break;
    case STEP_BROADCAST:
        broadcast(workspace, step->in[0], step->out);
        break;
    case STEP_MASK:
        kernels->mask_values(out, input_of_step(workspace, step, 0),
                             input_of_step(workspace, step, 1), step->conversion.missing, count);
        break;
    case STEP_SPREAD:
        spread(workspace, step, count);
        break;
    case STEP_STAGE:
        run_stage(workspace, step, count);
        break;
    }
    // A single value fills a whole vector, so that an Operand can repeat it.
    for (size_t i = 0; i < step->out_count && !step->shape; i++) {
        float *values = buffer_values(workspace, &step->out[i]);
        kernels->repeat(values, values, 1, MAX_LANES, 1);
    }
}

static void gather_selected(const Workspace *workspace, const Step *step) {
    for (const Buffer *out = step->out; out < step->out + step->out_count; out++)
        if (out->selected_offset != out->offset)
            workspace->program->problem->kernels->gather(selected_values(workspace, out),
                                                         buffer_values(workspace, out),
                                                         workspace->selection, workspace->selected);
}

static void update(Workspace *workspace, const Step *step, bool stale) {
    if (stale || (step->selective && workspace->reselected))
        run_step(workspace, step);
    if (workspace->selection && !step->selective && (stale || workspace->reselected))
        gather_selected(workspace, step);
}

void workspace_select(Workspace *workspace, const uint32_t *cells, size_t count) {
    workspace->reselected |= cells || workspace->selection;
    workspace->selection = cells;
    workspace->selected = count;
}

void workspace_complete(Workspace *workspace) {
    workspace->listed = NULL;
    for (const Step *step = workspace->program->first; step; step = step->next)
        update(workspace, step, step->deferred);
    workspace->reselected = false;
}

void workspace_evaluate(Workspace *workspace, const Box *block, AxisSet axes) {
    workspace->listed = NULL;
    AxisSet moved = 0, resized = 0;
    EACH_AXIS (axis, axes) {
        moved |= block->start[axis] != workspace->block.start[axis] ? axis_bit(axis) : 0;
        resized |= block->extent[axis] != workspace->block.extent[axis] ? axis_bit(axis) : 0;
        workspace->block.start[axis] = block->start[axis];
        workspace->block.extent[axis] = block->extent[axis];
    }
    for (const Step *step = workspace->program->first; step; step = step->next)
        if (!step->deferred)
            update(workspace, step,
                   workspace->fresh || (step->axes & moved) || (step->shape & resized));
    workspace->fresh = workspace->reselected = false;
}
