#include "plan/program.h"

#include <assert.h>

#define SLAB_BYTES 8192

// Steps are cut from slabs, since an allocation for each is a large share of solving one case.
static Step *take_room(Program *program, size_t bytes) {
    static_assert(sizeof(Step) + MAX_WRITES * sizeof(Buffer) + MAX_READS * sizeof(Buffer *) <=
                      SLAB_BYTES,
                  "the largest step must fit a slab");
    if (bytes > program->slab_left) {
        program->slab = pool_alloc(program->pool, SLAB_BYTES, 1);
        program->slab_left = program->slab ? SLAB_BYTES : 0;
    }
    if (!program->slab)
        return NULL;
    program->slab_left -= bytes;
    return (Step *)(program->slab + program->slab_left);
}

// Steps run in the order that they are added, so the buffers that one reads must be made first.
static Step *add_step(Program *program, StepKind kind, AxisSet axes, AxisSet shape,
                      Buffer *const in[], size_t in_count, size_t out_count) {
    for (size_t i = 0; i < in_count; i++)
        if (!in[i])
            return NULL;
    Step *step =
        take_room(program, sizeof *step + out_count * sizeof(Buffer) + in_count * sizeof(Buffer *));
    if (!step)
        return NULL;
    *step = (Step){axes, shape, .kind = kind, .in_count = in_count, .out_count = out_count};
    step->in = (Buffer **)(step->out + out_count);
    for (size_t i = 0; i < in_count; i++) {
        step->in[i] = in[i];
        in[i]->read = true;
    }
    for (size_t i = 0; i < out_count; i++) {
        step->out[i] = (Buffer){axes, shape, program->floats, NULL, step, program->floats};
        program->floats += shape ? padded(product_over(program->block, shape)) : MAX_LANES;
    }
    *(program->last ? &program->last->next : &program->first) = step;
    program->last = step;
    return step;
}

static Buffer *load(Program *program, Column column, Conversion conversion) {
    AxisSet axes = axis_bit(column.axis);
    Step *step = add_step(program, STEP_LOAD, axes, axes & program->shape, NULL, 0, 1);
    if (!step)
        return NULL;
    step->column = column;
    step->conversion = conversion;
    return step->out;
}

Buffer *program_load(Program *program, Column column) {
    return load(program, column, (Conversion){0, 1, 0});
}

Buffer *program_broadcast(Program *program, Buffer *buffer, AxisSet shape) {
    Buffer *last = NULL;
    for (Buffer *made = buffer; made; last = made, made = made->next_broadcast)
        if (made->shape == shape)
            return made;
    Step *step =
        buffer ? add_step(program, STEP_BROADCAST, buffer->axes, shape, &buffer, 1, 1) : NULL;
    if (!step)
        return NULL;
    last->next_broadcast = step->out;
    return step->out;
}

// Brings the buffers to one shape. A single value needs no broadcast: an Operand repeats it.
static Step *add_elementwise(Program *program, StepKind kind, Buffer *in[], size_t in_count,
                             size_t out_count) {
    AxisSet axes = 0;
    for (size_t i = 0; i < in_count; i++) {
        if (!in[i])
            return NULL;
        axes |= in[i]->axes;
    }
    for (size_t i = 0; i < in_count; i++)
        if (in[i]->shape)
            in[i] = program_broadcast(program, in[i], axes & program->shape);
    return add_step(program, kind, axes, axes & program->shape, in, in_count, out_count);
}

Buffer *program_mask(Program *program, Buffer *value, Buffer *flag, float fill) {
    Step *step = add_elementwise(program, STEP_MASK, (Buffer *[]){value, flag}, 2, 1);
    if (!step)
        return NULL;
    step->conversion.missing = fill;
    return step->out;
}

// A field's latest buffer. An input is loaded when it is first read.
static Buffer *field_buffer(Program *program, Field field) {
    if (program->fields[field] || field >= FIRST_MAP)
        return program->fields[field];
    Buffer *buffer = load(program, program->problem->inputs[field].column,
                          input_conversion(program->problem, field));
    if (buffer)
        buffer->maker->input = field;
    return program->fields[field] = buffer;
}

static void reserve_memory(Program *program, Step *step) {
    step->memory_cells = product_over(program->problem->lengths, step->axes);
    program->remembered |= step->axes;
    step->memory_offset = program->floats;
    program->floats += padded(step->stage->memory_bytes(step->memory_cells) / sizeof(float));
}

static Status add_stage(Program *program, const Stage *stage, Error *error) {
    Buffer *in[MAX_READS];
    size_t in_count = field_count(stage->reads), out_count = field_count(stage->writes);
    for (size_t i = 0; i < in_count; i++)
        OBTAIN(in[i], field_buffer(program, stage->reads[i]));
    if (!stage->run) {
        for (size_t i = 0; i < in_count; i++)
            program->fields[stage->writes[i]] = in[i];
        return RLREACH_OK;
    }
    Step *step;
    OBTAIN(step, add_elementwise(program, STEP_STAGE, in, in_count, out_count));
    step->stage = stage;
    if (stage->memory_bytes)
        reserve_memory(program, step);
    for (size_t i = 0; i < out_count; i++)
        program->fields[stage->writes[i]] = &step->out[i];
    return RLREACH_OK;
}

Status program_build(Program *program, Problem *problem, AxisSet axes, const size_t block[],
                     const bool wanted[FIELD_COUNT], Error *error) {
    *program = (Program){.problem = problem, .pool = &problem->pool, .block = block};
    EACH_AXIS (axis, axes)
        program->shape |= block[axis] > 1 ? axis_bit(axis) : 0;
    bool needed[MAX_STAGES];
    stage_graph_find_needed(&problem->graph, wanted, needed);
    for (size_t i = 0; i < problem->graph.count; i++)
        if (needed[i])
            TRY(add_stage(program, problem->graph.stages[i], error));
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (wanted[field] && !field_buffer(program, field))
            return OUT_OF_MEMORY(error);
    return RLREACH_OK;
}

void program_follow_inputs(Program *program) {
    for (Step *step = program->first; step; step = step->next)
        if (step->input) {
            step->column = program->problem->inputs[step->input].column;
            step->conversion = input_conversion(program->problem, step->input);
        }
}

// A single value stands for the selected cells as it does for all.
static void make_room_to_gather(Program *program, Buffer *buffer) {
    if (!buffer->shape || is_selective(buffer) || buffer->selected_offset != buffer->offset)
        return;
    buffer->selected_offset = program->floats;
    program->floats += padded(product_over(program->block, buffer->shape));
}

void program_allow_selection(Program *program, AxisSet axes) {
    for (Step *step = program->first; step; step = step->next) {
        step->selective =
            (step->kind == STEP_STAGE || step->kind == STEP_MASK) && step->axes == axes;
        for (size_t i = 0; i < step->in_count && step->selective; i++)
            make_room_to_gather(program, step->in[i]);
    }
}

Buffer *program_select(Program *program, Buffer *buffer) {
    Buffer *whole = program_broadcast(program, buffer, program->shape);
    if (whole)
        make_room_to_gather(program, whole);
    return whole;
}

Buffer *program_spread(Program *program, Buffer *value, Buffer *flag) {
    Step *step = add_elementwise(program, STEP_SPREAD, (Buffer *[]){value, flag}, 2, 1);
    return step ? step->out : NULL;
}

void program_defer_all_but(Program *program, const Buffer *buffer) {
    for (Step *step = program->first; step; step = step->next)
        step->deferred = step != buffer->maker;
    for (bool grew = true; grew;) {
        grew = false;
        for (const Step *step = program->first; step; step = step->next)
            for (size_t i = 0; i < step->in_count && !step->deferred; i++) {
                grew |= step->in[i]->maker->deferred;
                step->in[i]->maker->deferred = false;
            }
    }
}
