#include "plan/outputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Status check_model_has(const Problem *problem, Field field, Origin origin, Error *error) {
    if (field < FIRST_MAP || problem->graph.written[field])
        return RLREACH_OK;
    if (model_writes(problem->model, field))
        return REFUSE(error, origin,
                      "the map `%s` does not apply to these inputs; see `rlreach help maps`",
                      map_of(field)->name);
    char others[64] = "";
    for (Model model = 0; model < MODEL_COUNT; model++)
        if (model_writes(&problem->kernels->models[model], field))
            APPEND(others, "%s`%s`", *others ? " or " : "", model_names[model]);
    return REFUSE(error, origin, "the model `%s` has no map `%s`; use the model %s",
                  model_names[problem->config->model], map_of(field)->name, others);
}

// An input that is fixed for this run has nothing to fold, so that `T=2` can override any config.
static Status find_folded(const Problem *problem, const char *name, Origin origin, AxisSet *folded,
                          Error *error) {
    const InputInfo *input = input_named(name);
    int axis = input ? problem->inputs[input->field].column.axis : NO_AXIS;
    if (axis != NO_AXIS && !problem->axes[axis].input)
        return REFUSE(error, origin, "%s is a column of the table %s, so fold over `%s`",
                      input->name, problem->axes[axis].name, problem->axes[axis].name);
    Nearest nearest = {.typed = name};
    for (int other = 0; other < problem->axis_count && !input; other++)
        offer(&nearest, problem->axes[other].name);
    for (int other = 0; other < problem->axis_count && !input; other++)
        if (same_name(name, problem->axes[other].name))
            axis = other;
    if (!input && axis == NO_AXIS) {
        offer_inputs(&nearest);
        return REFUSE(error, origin,
                      "`over` has `%.80s`, which is not an axis; the nearest is `%s`", name,
                      nearest.best);
    }
    if (*folded & axis_bit(axis))
        return REFUSE(error, origin, "`over` has `%s` twice", problem->axes[axis].name);
    *folded |= axis_bit(axis);
    return RLREACH_OK;
}

typedef struct {
    double value;
    size_t index;
} Ranked;

// Orders by value, with the missing ones last.
static int by_value(const void *a, const void *b) {
    double left = ((const Ranked *)a)->value, right = ((const Ranked *)b)->value;
    return isnan(left) || isnan(right) ? !isnan(right) - !isnan(left)
                                       : (left > right) - (left < right);
}

static Status sort_values(Problem *problem, Source *source, size_t count, Error *error) {
    double *sorted;
    Ranked *order;
    ALLOCATE(sorted, &problem->pool, count);
    OBTAIN(order, calloc(count, sizeof *order));
    for (size_t i = 0; i < count; i++)
        order[i] = (Ranked){source->column.values[i], i};
    qsort(order, count, sizeof *order, by_value);
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && order[i].value == order[i - 1].value;
        source->ranks[order[i].index] = tied ? source->ranks[order[i - 1].index] : (double)i;
        sorted[i] = order[i].value;
    }
    free(order);
    source->sorted = sorted;
    return RLREACH_OK;
}

// Equal values get equal ranks, so that they tie.
static Status rank_values(Problem *problem, Source *source, Error *error) {
    size_t count = product_over(problem->lengths, axis_bit(source->column.axis));
    ALLOCATE(source->ranks, &problem->pool, count);
    source->sorted = source->column.values;
    bool rising = true;
    for (size_t i = 1; i < count; i++) {
        source->ranks[i] = (double)i;
        rising &= source->sorted[i] > source->sorted[i - 1];
    }
    return rising ? RLREACH_OK : sort_values(problem, source, count, error);
}

static Quantity map_as_quantity(const Problem *problem, const MapInfo *map) {
    return (Quantity){map->name, map->units, map->field, axes_of_field(problem, map->field)};
}

static Status read_input_as_given(Problem *problem, const GivenSummary *given,
                                  const InputInfo *input, Quantity *quantity, Error *error) {
    Source *source = &problem->inputs[input->field];
    if (!source->info && !problem->graph.written[input->field])
        return REFUSE(error, given->origin, "the summary %s reads `%s`, which is not given",
                      given->name, input->name);
    if (source->info && source->given && source->info != input)
        return REFUSE(error, given->origin, "the summary %s reads `%s`, but it is given as `%s`",
                      given->name, input->name, source->info->name);
    if (!source->info && input != input_of(input->field))
        return REFUSE(error, given->origin, "the summary %s reads `%s`, but it is derived as `%s`",
                      given->name, input->name, input_of(input->field)->name);
    *quantity =
        (Quantity){input->name, input->units, input->field, axes_of_field(problem, input->field)};
    if (source->info)
        quantity->column = source->column;
    if (given->fold == FOLD_MEAN)
        return RLREACH_OK;
    if (source->info && !source->ranks)
        TRY(rank_values(problem, source, error));
    quantity->column.values = source->ranks;
    quantity->sorted = source->sorted;
    return RLREACH_OK;
}

static Status read_rows(Problem *problem, const char *table, Origin origin, Quantity *quantity,
                        Error *error) {
    Nearest nearest = {.typed = table};
    for (int axis = 0; axis < (int)problem->config->table_count; axis++) {
        const char *name = problem->axes[axis].name;
        if (same_name(table, name)) {
            Column rows = {problem->axes[axis].rows, 1, axis};
            *quantity = (Quantity){name, "1", NO_FIELD, axis_bit(axis), rows};
            return RLREACH_OK;
        }
        offer(&nearest, name);
    }
    offer_maps(&nearest);
    offer_inputs(&nearest);
    return REFUSE(error, origin,
                  "`value` takes a map, an input or a table, not `%.80s`; the nearest is `%s`",
                  table, nearest.best);
}

static Status find_quantity(Problem *problem, const GivenSummary *summary,
                            const GivenQuantity *given, Quantity *quantity, Error *error) {
    if (given->input)
        return read_input_as_given(problem, summary, given->input, quantity, error);
    if (!given->field)
        return read_rows(problem, given->name, summary->origin, quantity, error);
    *quantity = map_as_quantity(problem, map_of(given->field));
    return check_model_has(problem, given->field, summary->origin, error);
}

// FOLD_VALUE gives even a flag or a code as a float, which has NaN for no cell at all.
static rlreach_type type_of_summary(const GivenSummary *given) {
    if (given->fold == FOLD_ANY || given->fold == FOLD_COUNT)
        return given->fold == FOLD_ANY ? RLREACH_FLAG : RLREACH_COUNT;
    bool is_map = given->value.field && !given->value.input;
    return is_map || given->fold == FOLD_MEAN ? RLREACH_FLOAT : RLREACH_DOUBLE;
}

static Status make_summary(Problem *problem, const GivenSummary *given, Output *output,
                           Error *error) {
    *output = (Output){given->name,           type_of_summary(given),
                       given->fold,           .greatest = given->fold == FOLD_MAX || given->at_max,
                       .where = given->where, .copies = 1};
    TRY(find_quantity(problem, given, &given->value, &output->value, error));
    if (given->key.name)
        TRY(find_quantity(problem, given, &given->key, &output->key, error));
    TRY(check_model_has(problem, given->where, given->origin, error));
    AxisSet folded = 0;
    for (size_t i = 0; i < given->over_count; i++)
        TRY(find_folded(problem, given->over[i], given->origin, &folded, error));

    output->axes = all_axes(problem) & ~folded;
    output->computed =
        output->axes | output->value.axes | output->key.axes | axes_of_field(problem, given->where);
    output->held_whole = product_over(problem->lengths, output->axes) <= MOST_HELD_CELLS;
    EACH_AXIS (axis, all_axes(problem) & ~output->computed)
        output->copies *= (double)(problem->lengths[axis] - problem->axes[axis].missing);
    return RLREACH_OK;
}

static Status check_name_is_free(const Problem *problem, const Outputs *outputs, const char *name,
                                 Origin origin, Error *error) {
    bool taken = false;
    for (size_t i = 0; i < outputs->count; i++)
        taken |= same_name(outputs->items[i].name, name);
    for (size_t i = 0; i < problem->config->table_count; i++)
        taken |= same_name(problem->config->tables[i].name, name);
    if (taken)
        return REFUSE(error, origin, "`%s` names two of the maps, summaries and tables", name);
    return RLREACH_OK;
}

Status outputs_make(Outputs *outputs, Problem *problem, AxisSet forced, Error *error) {
    const Config *config = problem->config;
    size_t map_count = 0;
    while (config_map(config, map_count))
        map_count++;
    if (map_count + config->summary_count == 0)
        return REFUSE(error, config->maps_origin, "`maps` is empty, and there is no summary");
    outputs->count = 0;
    ALLOCATE(outputs->items, &problem->pool, map_count + config->summary_count);

    for (size_t i = 0; i < map_count; i++) {
        const MapInfo *map = config_map(config, i);
        TRY(check_model_has(problem, map->field, config->maps_origin, error));
        TRY(check_name_is_free(problem, outputs, map->name, config->origin, error));
        if (!forced && map->field < FIRST_MAP && !problem->graph.written[map->field])
            continue; // a sweep's result has a given target already, as a coordinate
        AxisSet axes = axes_of_field(problem, map->field) | forced;
        outputs->items[outputs->count++] =
            (Output){map->name,    map->type,       NO_FOLD, map_as_quantity(problem, map),
                     .axes = axes, .computed = axes};
    }
    for (size_t i = 0; i < config->summary_count; i++) {
        const GivenSummary *given = &config->summaries[i];
        TRY(check_name_is_free(problem, outputs, given->name, given->origin, error));
        TRY(make_summary(problem, given, &outputs->items[outputs->count], error));
        outputs->count++;
    }
    if (outputs->count == 0)
        return REFUSE(error, config->maps_origin,
                      "`maps` has only the target, which is given and not predicted; give a ball "
                      "in its place, from `ball_z`, or ask for another map");
    return RLREACH_OK;
}
