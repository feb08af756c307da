#include "support/stage_checks.h"

#include <stdlib.h>

#include "support/random.h"
#include "support/system.h"

#define CELLS 128
#define ROOM (CELLS + MAX_LANES)
#define UNWRITTEN_BYTE 0xF7 // four of them make a float that no stage computes

static char slip[256];
#define SLIP(...) (slip[0] = '\0', APPEND(slip, __VA_ARGS__), slip)

const char *field_name(int field) {
    static const char *const names[F_PRIVATE] = {
        [NO_FIELD] = "NO_FIELD",
#define INPUT(field, ...) [field] = #field,
#define MAP INPUT
#define SHARED(field) [field] = #field,
#include "model/core/fields.def"
    };
    static char numbered[32];
    numbered[0] = '\0';
    APPEND(numbered, "F_PRIVATE + %d", field - F_PRIVATE);
    return field < F_PRIVATE ? names[field] : numbered;
}

// ---- The lists alone

// The number of fields, or `room` if the list has no end or a field is out of range.
static size_t sound_length(const FieldId fields[], size_t room) {
    size_t length = 0;
    while (length < room && fields[length])
        length = fields[length] < FIELD_COUNT ? length + 1 : room;
    return length;
}

const char *slip_in_lists(const StageList *list) {
    bool written[FIELD_COUNT] = {0};
    for (size_t index = 0; index < list->count; index++) {
        const Stage *stage = &list->stages[index];
        size_t reads = sound_length(stage->reads, MAX_READS);
        size_t writes = sound_length(stage->writes, MAX_WRITES);
        if (reads == MAX_READS || writes == MAX_WRITES)
            return SLIP("stage %zu exceeds MAX_READS, MAX_WRITES or MAX_PRIVATE_FIELDS", index);
        if (!stage->run && reads != writes)
            return SLIP("stage %zu gives %zu names to %zu fields", index, writes, reads);
        for (size_t i = 0; i < reads; i++)
            if (stage->reads[i] >= F_PRIVATE && !written[stage->reads[i]])
                return SLIP("stage %zu reads %s before its own file writes it", index,
                            field_name(stage->reads[i]));
        for (size_t i = 0; i < writes; i++)
            written[stage->writes[i]] = true;
    }
    return NULL;
}

const char *map_without_stage(const ModelDefinition models[], size_t count) {
    for (Field field = FIRST_MAP; field < END_OF_MAPS; field++) {
        bool written = false;
        for (size_t i = 0; i < count; i++)
            written |= model_writes(&models[i], field);
        if (!written)
            return SLIP("no stage writes %s", field_name(field));
    }
    return NULL;
}

// ---- Stages at work

// Every field that a stage does not list points into memory that faults, at a place that tells
// which field it was.
typedef struct {
    float read[ROOM], written[ROOM];
} Trap;

typedef struct {
    const Stage *stage;
    const Batch *batch;
} StageCall;

static void call_stage(const void *context) {
    const StageCall *call = context;
    call->stage->run(call->batch);
}

static bool never_stop(void *context) {
    (void)context;
    return false;
}

// The latest values of each field, and what the stage at work puts out.
static float values[FIELD_COUNT][ROOM], results[MAX_WRITES][ROOM];

static const char *run_among_traps(const Stage *stage, const Settings *settings, Trap traps[]) {
    Batch batch = {.count = CELLS, .settings = settings, .should_stop = never_stop};
    for (int field = 0; field < FIELD_COUNT; field++) {
        batch.in[field] = (Operand){traps[field].read, SIZE_MAX};
        batch.out[field] = traps[field].written;
    }
    for (const FieldId *field = stage->reads; *field; field++)
        batch.in[*field].values = values[*field];
    for (size_t i = 0; stage->writes[i]; i++)
        batch.out[stage->writes[i]] = memset(results[i], UNWRITTEN_BYTE, sizeof *results);
    if (stage->memory_bytes)
        batch.memory = (StageMemory){calloc(stage->memory_bytes(CELLS), 1), CELLS};
    void *fault_address;
    bool faulted = task_faults(call_stage, &(StageCall){stage, &batch}, &fault_address);
    free(batch.memory.bytes);
    if (!faulted)
        return NULL;
    size_t offset = (uintptr_t)fault_address - (uintptr_t)traps;
    if (offset >= FIELD_COUNT * sizeof *traps)
        return SLIP("it crashes");
    return SLIP("it %s %s, which it does not list",
                offset % sizeof *traps < sizeof traps->read ? "reads" : "writes",
                field_name((int)(offset / sizeof *traps)));
}

static bool has_unwritten_cell(const float cells[]) {
    float unwritten;
    memset(&unwritten, UNWRITTEN_BYTE, sizeof unwritten);
    for (size_t i = 0; i < CELLS; i++)
        if (cells[i] == unwritten)
            return true;
    return false;
}

static const char *run_stage(const Stage *stage, const Settings *settings, Trap traps[],
                             bool known[]) {
    for (const FieldId *field = stage->reads; *field; field++)
        if (!known[*field])
            return SLIP("it reads %s before any stage writes it", field_name(*field));
    if (stage->run && run_among_traps(stage, settings, traps))
        return slip;
    for (size_t i = 0; stage->writes[i]; i++) {
        const float *result = stage->run ? results[i] : values[stage->reads[i]];
        if (has_unwritten_cell(result))
            return SLIP("it lists %s, but leaves it unwritten", field_name(stage->writes[i]));
        memmove(values[stage->writes[i]], result, sizeof *values);
        known[stage->writes[i]] = true;
    }
    return NULL;
}

static void draw_inputs(const Problem *problem, bool known[]) {
    uint64_t seed = 1;
    for (size_t cell = 0; cell < ROOM; cell++) {
        size_t position[MAX_AXES] = {0};
        for (int axis = 0; axis < problem->axis_count; axis++)
            position[axis] = (size_t)below(&seed, (int)problem->lengths[axis]);
        for (Field field = FIRST_INPUT; field < FIRST_MAP; field++) {
            Column column = problem->inputs[field].column;
            column.values += column.axis == NO_AXIS ? 0 : position[column.axis];
            problem->kernels->narrow(&values[field][cell], column.values, 1, 1,
                                     input_conversion(problem, field));
            known[field] = true;
        }
    }
}

// Maps, derived inputs, what one file hands to another and, where they apply, intervals.
static void find_wanted(const Problem *problem, bool wanted[]) {
    for (int field = 0; field < F_PRIVATE; field++)
        wanted[field] = true;
    if (problem->interval_axis == NO_AXIS)
        return;
    const IntervalRule *rule = problem->model->interval;
    wanted[rule->first] = wanted[rule->count] = true;
    for (int bit = 0; bit < REASON_COUNT; bit++)
        wanted[rule->passed[bit]] = true;
}

const char *slip_in_running(const Problem *problem, bool ran[MAX_STAGES]) {
    static Trap *traps;
    if (!traps)
        traps = forbidden_memory(FIELD_COUNT * sizeof *traps);
    bool wanted[FIELD_COUNT] = {0}, known[FIELD_COUNT] = {0};
    find_wanted(problem, wanted);
    stage_graph_find_needed(&problem->graph, wanted, ran);
    draw_inputs(problem, known);
    for (size_t i = 0; i < problem->graph.count; i++) {
        const Stage *stage = problem->graph.stages[i];
        if (ran[i] && run_stage(stage, &problem->settings, traps, known)) {
            APPEND(slip, " (the stage whose first write is %s)", field_name(stage->writes[0]));
            return slip;
        }
    }
    return NULL;
}
