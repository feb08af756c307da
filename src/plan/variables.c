#include "plan/variables.h"

#include "base/text.h"
#include "plan/stored_config.h"

typedef struct {
    Problem *problem;
    Variable *items;
    size_t count;
} VariableList;

static void label(Variable *variable, const char *name, const void *value, size_t length) {
    variable->attributes[variable->attribute_count++] =
        (Attribute){name, value, length, variable->type == RLREACH_WIDE_CODE};
}

// UDUNITS reads "uu" as a millionth of an atomic mass unit. One Unreal unit is a centimetre.
static const char *cf_units(const char *units) {
    static const char *const game[] = {"uu", "uu/s", "uu/s^2", NULL};
    static const char *const standard[] = {"cm", "cm/s", "cm/s^2"};
    int index = index_of_name(units, game);
    return index < 0 ? units : standard[index];
}

static Variable *add_variable(VariableList *list, Variable made, const char *units,
                              const char *long_name) {
    Variable *variable = &list->items[list->count++];
    *variable = made;
    label(variable, "units", cf_units(units), 0);
    label(variable, "long_name", long_name, 0);
    return variable;
}

static void add_input(VariableList *list, const Source *source) {
    Variable variable = {source->info->name, RLREACH_DOUBLE, axis_bit(source->column.axis),
                         .values = source->column.values};
    add_variable(list, variable, source->info->units, source->info->meaning);
}

static void add_axis(VariableList *list, int index) {
    const Axis *axis = &list->problem->axes[index];
    Variable rows = {axis->name, RLREACH_DOUBLE, axis_bit(index), .values = axis->rows};
    if (axis->input)
        add_input(list, &list->problem->inputs[axis->input->field]);
    else
        add_variable(list, rows, "1", "row of the table");
}

static void add_coordinates(VariableList *list) {
    const Problem *problem = list->problem;
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++) {
        const Source *source = &problem->inputs[field];
        int axis = source->column.axis;
        if (source->info && (axis == NO_AXIS || !problem->axes[axis].input))
            add_input(list, source);
    }
    add_variable(list, (Variable){"now", RLREACH_DOUBLE, .values = &problem->config->now}, "s",
                 "clock time that T counts from");
}

// As in "min T where feasible over T, t_b". NULL without memory.
static char *describe_summary(Problem *problem, const Output *output) {
    Pool *pool = &problem->pool;
    char *text = output->fold == FOLD_VALUE
                     ? pool_format(pool, "%s at %s %s", output->value.name,
                                   output->greatest ? "max" : "min", output->key.name)
                     : pool_format(pool, "%s %s", fold_names[output->fold], output->value.name);
    if (output->where)
        text = pool_append(pool, text, " where %s", map_of(output->where)->name);
    AxisSet folded = all_axes(problem) & ~output->axes;
    EACH_AXIS (axis, folded)
        text = pool_append(pool, text, "%s%s", axis == first_axis(folded, 0) ? " over " : ", ",
                           problem->axes[axis].name);
    return text;
}

// The coordinates, other than axes, that lie along an output's dimensions. NULL without memory.
static char *list_coordinates(VariableList *list, const Output *output) {
    char *text = pool_copy_text(&list->problem->pool, "");
    for (size_t i = (size_t)list->problem->axis_count; text && i < list->count; i++) {
        const Variable *other = &list->items[i];
        if (other->values && (other->axes & ~output->axes) == 0)
            text = pool_append(&list->problem->pool, text, "%s%s", *text ? " " : "", other->name);
    }
    return text;
}

// Names a variable's bits or values, as the CF conventions do.
static Status label_numbers(Variable *variable, bool bits, const char *const names[], size_t count,
                            Pool *pool, Error *error) {
    void *numbers;
    OBTAIN(numbers, pool_alloc(pool, count, sizeof(uint16_t)));
    char *meanings = pool_copy_text(pool, "");
    for (size_t i = 0; i < count; i++) {
        size_t number = bits ? (size_t)1 << i : i;
        if (variable->type == RLREACH_WIDE_CODE)
            ((uint16_t *)numbers)[i] = (uint16_t)number;
        else
            ((uint8_t *)numbers)[i] = (uint8_t)number;
        OBTAIN(meanings, pool_append(pool, meanings, "%s%s", i ? " " : "", names[i]));
    }
    label(variable, bits ? "flag_masks" : "flag_values", numbers, count);
    label(variable, "flag_meanings", meanings, 0);
    return RLREACH_OK;
}

// Labels a variable that holds a code as it is, or a flag as a number. Only a wide code's own
// variable has room for its labels.
static Status label_map(Variable *variable, const MapInfo *map, Pool *pool, Error *error) {
    if (map->type == RLREACH_FLAG && variable->type != RLREACH_FLAG) {
        const char *names[] = {NULL, map->name};
        OBTAIN(names[0], pool_format(pool, "not_%s", map->name));
        return label_numbers(variable, false, names, 2, pool, error);
    }
    if (map->type != RLREACH_CODE && variable->type != RLREACH_WIDE_CODE)
        return RLREACH_OK;
    return map->field == F_REASON
               ? label_numbers(variable, true, reason_names, REASON_COUNT, pool, error)
               : label_numbers(variable, false, shot_names, SHOT_COUNT, pool, error);
}

// A short table's rows, such as two cars, are kinds and not amounts.
static Status label_rows(Variable *variable, size_t count, Pool *pool, Error *error) {
    static const char *const names[] = {"row_0", "row_1", "row_2", "row_3", "row_4", "row_5"};
    return count > COUNT_OF(names) ? RLREACH_OK
                                   : label_numbers(variable, false, names, count, pool, error);
}

static Status label_values(Variable *variable, const Output *output, Problem *problem,
                           Error *error) {
    const Quantity *value = &output->value;
    if (!value->field)
        return label_rows(variable, product_over(problem->lengths, value->axes), &problem->pool,
                          error);
    bool unchanged = output->fold == NO_FOLD || output->fold == FOLD_VALUE;
    return unchanged && value->field >= FIRST_MAP
               ? label_map(variable, map_of(value->field), &problem->pool, error)
               : RLREACH_OK;
}

static Status add_output(VariableList *list, const Output *output, Error *error) {
    Pool *pool = &list->problem->pool;
    const char *long_name, *coordinates, *summary;
    OBTAIN(coordinates, list_coordinates(list, output));
    OBTAIN(long_name, output->fold == NO_FOLD ? map_of(output->value.field)->meaning
                                              : describe_summary(list->problem, output));
    Variable *variable =
        add_variable(list, (Variable){output->name, output->type, .axes = output->axes},
                     output->value.units, long_name);
    if (output->fold != NO_FOLD) {
        OBTAIN(summary, pool_format(pool, "%s %s", fold_names[output->fold], output->value.name));
        label(variable, "summary", summary, 0);
    }
    TRY(label_values(variable, output, list->problem, error));
    if (output->type == RLREACH_FLAG)
        label(variable, "dtype", "bool", 0);
    if (*coordinates)
        label(variable, "coordinates", coordinates, 0);
    return RLREACH_OK;
}

static Status label_result(VariableList *list, Error *error) {
    static const uint8_t format_version = FORMAT_VERSION;
    const Config *config = list->problem->config;
    const char *aim, *text;
    TRY(write_aim(list->problem, &aim, error));
    TRY(write_config(list->problem, &text, error));
    Variable *result = &list->items[list->count];
    label(result, "format_version", &format_version, 1);
    label(result, "rlreach_version", RLREACH_VERSION, 0);
    label(result, "model", model_names[config->model], 0);
    label(result, "aim", aim, 0);
    label(result, "arena", arena_names[config->arena], 0);
    label(result, "body", body_names[config->body], 0);
    label(result, "pilot", pilot_names[config->pilot], 0);
    label(result, "config", text, 0);
    return RLREACH_OK;
}

Status variables_make(Variable **variables, size_t *count, Problem *problem, const Outputs *outputs,
                      Error *error) {
    VariableList list = {problem};
    size_t now_and_result = 2;
    ALLOCATE(list.items, &problem->pool,
             MAX_TABLES + INPUT_COUNT + outputs->count + now_and_result);
    for (int axis = 0; axis < problem->axis_count; axis++)
        add_axis(&list, axis);
    add_coordinates(&list);
    for (size_t i = 0; i < outputs->count; i++)
        TRY(add_output(&list, &outputs->items[i], error));
    *variables = list.items;
    *count = list.count;
    return label_result(&list, error);
}
