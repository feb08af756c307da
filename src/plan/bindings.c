// Builds a pass's program, and finds where in it each output reads.
#include <math.h>

#include "plan/plan.h"

// By bit of `reason`: the rungs that pass it and the ones before. `ideal` has no speed or miss.
static const Field passed_fields[REASON_COUNT] = {F_PASS_TIME, F_PASS_ACCEL, F_PASS_BOOST,
                                                  F_PASS_TURN, F_PASS_TURN,  F_PASS_ALL,
                                                  F_PASS_ALL,  F_PASS_ALL};

typedef struct {
    Pass *pass;
    Program *program;
    Buffer *one;
    Buffer *present; // 0 where a table's row lacks a value, or NULL if none does
} Wiring;

static Field field_in(const Pass *pass, Field field) {
    return pass->rungs > 1 && field == F_FEASIBLE ? F_PASS_ALL : field;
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
    if (wiring->pass->rungs > 1) {
        OBTAIN(binding->value, whole_block(wiring, fields[F_FIRST_PASS]));
        OBTAIN(binding->weight, whole_block(wiring, blanked(wiring, fields[F_PASS_ALL], 0)));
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
    // On a ladder `feasible` is already a count of rungs. All else stands for every rung.
    double rungs = (double)wiring->pass->rungs;
    binding->weight_copies = output->copies * (output->where == F_FEASIBLE ? 1 : rungs);
    binding->value_copies = output->field == F_FEASIBLE ? output->copies : binding->weight_copies;
    return RLREACH_OK;
}

static Status connect_verdicts(const Wiring *wiring, Error *error) {
    Pass *pass = wiring->pass;
    Buffer **fields = wiring->program->fields;
    if (pass->rungs == 1) {
        OBTAIN(pass->reasons, blanked(wiring, fields[F_REASON], REASON_NO_DATA));
        return RLREACH_OK;
    }
    // `no_data` stands alone, so such a cell passes every check before it.
    for (int bit = 0; bit < REASON_COUNT; bit++)
        OBTAIN(pass->passed[bit], blanked(wiring, fields[passed_fields[bit]],
                                          1 << bit == REASON_NO_DATA ? 0 : (float)pass->rungs));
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
    wanted[pass->rungs > 1 ? F_PASS_TIME : F_REASON] |= count_verdicts;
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
