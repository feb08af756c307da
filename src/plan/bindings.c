#include "plan/bindings.h"

typedef struct {
    Pass *pass;
    Program *program;
    Buffer *one;     // the constant 1
    Buffer *present; // 0 where a table's row lacks a value, or NULL if none does
} Binder;

// In a pass by intervals, `feasible` gives way to the number of values at which it holds.
static Field field_in(const Pass *pass, Field field) {
    return pass->interval && field == F_FEASIBLE ? pass->interval->count : field;
}

// The buffer with `fill` in the cells that lack data.
static Buffer *blanked(const Binder *binder, Buffer *buffer, float fill) {
    return binder->present ? program_mask(binder->program, buffer, binder->present, fill) : buffer;
}

static Buffer *whole_block(const Binder *binder, Buffer *buffer) {
    return program_broadcast(binder->program, buffer, binder->program->shape);
}

// A kernel takes a value for each cell of the block, or a single one for all.
static Buffer *as_operand(const Binder *binder, Buffer *buffer) {
    return buffer && buffer->shape ? whole_block(binder, buffer) : buffer;
}

static Status bind_map(const Binder *binder, Binding *binding, Error *error) {
    Buffer **fields = binder->program->fields;
    Field field = binding->output->value.field;
    const IntervalRule *interval = binder->pass->interval;
    if (interval) {
        OBTAIN(binding->value, whole_block(binder, fields[interval->first]));
        OBTAIN(binding->weight, whole_block(binder, blanked(binder, fields[interval->count], 0)));
        return RLREACH_OK;
    }
    float fill = blank_of(field, binding->output->type, REASON_NO_DATA);
    OBTAIN(binding->value, whole_block(binder, blanked(binder, fields[field], fill)));
    return RLREACH_OK;
}

static Buffer *quantity_buffer(const Binder *binder, const Quantity *quantity) {
    return quantity->column.values
               ? program_load(binder->program, quantity->column)
               : binder->program->fields[field_in(binder->pass, quantity->field)];
}

static Status bind_summary(const Binder *binder, Binding *binding, Error *error) {
    const Output *output = binding->output;
    Buffer **fields = binder->program->fields;
    Field where = binder->pass->first_yes.flag ? binder->pass->first_yes.flag : output->where;
    bool is_one = where && output->value.field == where;
    Buffer *value = is_one ? binder->one : quantity_buffer(binder, &output->value);
    Buffer *weight = where ? fields[field_in(binder->pass, where)] : binder->one;
    OBTAIN(binding->value, as_operand(binder, value));
    if (!binder->pass->first_yes.flag)
        OBTAIN(binding->weight, as_operand(binder, blanked(binder, weight, 0)));
    if (output->fold == FOLD_VALUE)
        OBTAIN(binding->key, as_operand(binder, quantity_buffer(binder, &output->key)));
    // An interval's count already covers its axis. Any other value stands for the whole span.
    double span = (double)binder->pass->span;
    binding->weight_copies = output->copies * (output->where == F_FEASIBLE ? 1 : span);
    binding->value_copies =
        output->value.field == F_FEASIBLE ? output->copies : binding->weight_copies;
    return RLREACH_OK;
}

static Status bind_verdicts(const Binder *binder, Error *error) {
    Pass *pass = binder->pass;
    Buffer **fields = binder->program->fields;
    if (!pass->interval) {
        OBTAIN(pass->reasons, blanked(binder, fields[F_REASON], REASON_NO_DATA));
        return RLREACH_OK;
    }
    FieldId passed = NO_FIELD;
    for (int bit = 0; bit < REASON_COUNT; bit++) {
        passed = pass->interval->passed[bit] ? pass->interval->passed[bit] : passed;
        // A cell that lacks data has that reason alone, so it passes every check before it.
        float without_data = bit < BIT_OF_REASON_NO_DATA ? (float)pass->span : 0;
        OBTAIN(pass->passed[bit], blanked(binder, fields[passed], without_data));
    }
    return RLREACH_OK;
}

static Status find_present(Binder *binder, const Problem *problem, Error *error) {
    EACH_AXIS (axis, binder->pass->axes) {
        Column present = {problem->axes[axis].present, 1, axis};
        if (present.values)
            OBTAIN(binder->present, blanked(binder, program_load(binder->program, present), 0));
    }
    return RLREACH_OK;
}

static Status spread_out(const Binder *binder, Buffer **buffer, Buffer *yes, Error *error) {
    if (*buffer && is_selective(*buffer))
        OBTAIN(*buffer, program_spread(binder->program, *buffer, yes));
    return RLREACH_OK;
}

// A screen has a workspace of its own, in which it would step each ball a second time.
static Status bind_screen(Pass *pass, Problem *problem, Error *error) {
    if (pass->first_yes.flag != F_FEASIBLE || !problem->graph.written[F_IN_RANGE] ||
        pass->program.remembered)
        return RLREACH_OK;
    ALLOCATE(pass->first_yes.screen, &problem->pool, 1);
    return program_build(pass->first_yes.screen, problem, pass->axes, pass->block,
                         (bool[FIELD_COUNT]){[F_IN_RANGE] = true}, error);
}

// Only a yes changes any of the pass's summaries, so they fold a block whose other cells are 0.
static Status bind_first_yes(const Binder *binder, Error *error) {
    Pass *pass = binder->pass;
    Buffer *yes, *weight;
    OBTAIN(yes, blanked(binder, binder->program->fields[pass->first_yes.flag], 0));
    program_allow_selection(binder->program, pass->axes);
    OBTAIN(weight, program_spread(binder->program, yes, yes));
    pass->first_yes.yes = yes;
    if (pass->reasons)
        OBTAIN(pass->reasons, program_select(binder->program, pass->reasons));
    if (pass->reachable)
        OBTAIN(pass->reachable, program_select(binder->program, pass->reachable));
    for (size_t i = 0; i < pass->binding_count; i++) {
        Binding *binding = &pass->bindings[i];
        binding->weight = weight;
        TRY(spread_out(binder, &binding->value, yes, error));
        TRY(spread_out(binder, &binding->key, yes, error));
    }
    return RLREACH_OK;
}

Status bind_outputs(Pass *pass, Problem *problem, Counting counting, Error *error) {
    bool wanted[FIELD_COUNT] = {0};
    for (size_t i = 0; i < pass->binding_count; i++) {
        const Output *output = pass->bindings[i].output;
        wanted[field_in(pass, output->value.field)] |= !output->value.column.values;
        wanted[output->key.field] |= !output->key.column.values;
        wanted[field_in(pass, output->where)] = true;
    }
    if (pass->interval) {
        wanted[pass->interval->first] = true;
        for (int bit = 0; bit < REASON_COUNT; bit++)
            wanted[pass->interval->passed[bit]] |= counting.verdicts;
    } else {
        wanted[F_REASON] |= counting.verdicts;
    }
    TRY(program_build(&pass->program, problem, pass->axes, pass->block, wanted, error));

    static const double one = 1;
    Binder binder = {.pass = pass, .program = &pass->program};
    OBTAIN(binder.one, program_load(binder.program, (Column){&one, 1, NO_AXIS}));
    TRY(find_present(&binder, problem, error));
    for (Binding *binding = pass->bindings; binding < pass->bindings + pass->binding_count;
         binding++)
        TRY((binding->output->fold == NO_FOLD ? bind_map : bind_summary)(&binder, binding, error));
    if (counting.verdicts)
        TRY(bind_verdicts(&binder, error));
    if (counting.reachable)
        OBTAIN(pass->reachable, blanked(&binder, binder.program->fields[F_REACHABLE], 0));
    TRY(bind_screen(pass, problem, error));
    return pass->first_yes.flag ? bind_first_yes(&binder, error) : RLREACH_OK;
}
