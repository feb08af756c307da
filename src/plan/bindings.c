// Builds a pass's program, and finds where in it each output reads.
#include <math.h>

#include "plan/plan.h"

typedef struct {
    Pass *pass;
    Program *program;
    Buffer *one;
    Buffer *present; // 0 where a table's row lacks a value, or NULL if none does
} Wiring;

// In a pass by intervals, `feasible` gives way to the number of values at which it holds.
static Field field_in(const Pass *pass, Field field) {
    return pass->interval && field == F_FEASIBLE ? pass->interval->count : field;
}

static Buffer *blanked(const Wiring *wiring, Buffer *buffer, float fill) {
    return wiring->present ? program_keep(wiring->program, buffer, wiring->present, fill) : buffer;
}

static Buffer *whole_block(const Wiring *wiring, Buffer *buffer) {
    return program_broadcast(wiring->program, buffer, wiring->program->lanes);
}

static Buffer *operand(const Wiring *wiring, Buffer *buffer) {
    return buffer && buffer->shape ? whole_block(wiring, buffer) : buffer;
}

static Status connect_map(const Wiring *wiring, Binding *binding, Error *error) {
    Buffer **fields = wiring->program->fields;
    Field field = binding->output->field;
    const IntervalRule *interval = wiring->pass->interval;
    if (interval) {
        OBTAIN(binding->value, whole_block(wiring, fields[interval->first]));
        OBTAIN(binding->weight, whole_block(wiring, blanked(wiring, fields[interval->count], 0)));
        return RLREACH_OK;
    }
    float fill = field == F_REASON                        ? REASON_NO_DATA
                 : binding->output->type == RLREACH_FLOAT ? NAN
                                                          : 0;
    OBTAIN(binding->value, whole_block(wiring, blanked(wiring, fields[field], fill)));
    return RLREACH_OK;
}

static Status connect_summary(const Wiring *wiring, Binding *binding, Error *error) {
    const Output *output = binding->output;
    Buffer **fields = wiring->program->fields;
    Buffer *value = output->column.values ? program_load(wiring->program, output->column)
                    : output->field == output->where
                        ? wiring->one
                        : fields[field_in(wiring->pass, output->field)];
    Buffer *weight = output->where ? fields[field_in(wiring->pass, output->where)] : wiring->one;
    OBTAIN(binding->value, operand(wiring, value));
    OBTAIN(binding->weight, operand(wiring, blanked(wiring, weight, 0)));
    // An interval's count already covers its axis. Any other value stands for the whole span.
    double span = (double)wiring->pass->span;
    binding->weight_copies = output->copies * (output->where == F_FEASIBLE ? 1 : span);
    binding->value_copies = output->field == F_FEASIBLE ? output->copies : binding->weight_copies;
    return RLREACH_OK;
}

static Status connect_verdicts(const Wiring *wiring, Error *error) {
    Pass *pass = wiring->pass;
    Buffer **fields = wiring->program->fields;
    if (!pass->interval) {
        OBTAIN(pass->reasons, blanked(wiring, fields[F_REASON], REASON_NO_DATA));
        return RLREACH_OK;
    }
    FieldId passed = NO_FIELD;
    for (int bit = 0; bit < REASON_COUNT; bit++) {
        passed = pass->interval->passed[bit] ? pass->interval->passed[bit] : passed;
        // A cell that lacks data has that reason alone, so it passes every check before it.
        float without_data = bit < BIT_OF_REASON_NO_DATA ? (float)pass->span : 0;
        OBTAIN(pass->passed[bit], blanked(wiring, fields[passed], without_data));
    }
    return RLREACH_OK;
}

static Status find_present(Wiring *wiring, const Problem *problem, Error *error) {
    EACH_AXIS (axis, wiring->pass->axes) {
        Column present = {problem->axes[axis].present, 1, axis};
        if (present.values)
            OBTAIN(wiring->present, blanked(wiring, program_load(wiring->program, present), 0));
    }
    return RLREACH_OK;
}

Status bind_outputs(Pass *pass, Problem *problem, bool count_verdicts, Error *error) {
    bool wanted[FIELD_COUNT] = {0};
    for (size_t i = 0; i < pass->binding_count; i++) {
        const Output *output = pass->bindings[i].output;
        wanted[field_in(pass, output->field)] |= !output->column.values;
        wanted[field_in(pass, output->where)] = true;
    }
    if (pass->interval) {
        wanted[pass->interval->first] = true;
        for (int bit = 0; bit < REASON_COUNT; bit++)
            wanted[pass->interval->passed[bit]] |= count_verdicts;
    } else {
        wanted[F_REASON] |= count_verdicts;
    }
    TRY(program_build(&pass->program, problem, pass->axes, pass->block, wanted, error));

    static const double one = 1;
    Wiring wiring = {.pass = pass, .program = &pass->program};
    OBTAIN(wiring.one, program_load(wiring.program, (Column){&one, 1, NO_AXIS}));
    TRY(find_present(&wiring, problem, error));
    for (Binding *binding = pass->bindings; binding < pass->bindings + pass->binding_count;
         binding++)
        TRY((binding->output->fold == NO_FOLD ? connect_map : connect_summary)(&wiring, binding,
                                                                               error));
    return count_verdicts ? connect_verdicts(&wiring, error) : RLREACH_OK;
}
