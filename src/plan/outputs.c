#include "plan/outputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Status check_model_has(const Problem *problem, Field field, Origin origin, Error *error) {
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
        source->ranks[order[i].index] = (double)i;
        sorted[i] = order[i].value;
    }
    free(order);
    source->sorted = sorted;
    return RLREACH_OK;
}

static Status rank_values(Problem *problem, Source *source, Error *error) {
    size_t count = product_over(problem->lengths, axis_bit(source->column.axis));
    ALLOCATE(source->ranks, &problem->pool, count);
    source->sorted = source->column.values;
    bool rising = true;
    for (size_t i = 1; i < count; i++) {
        source->ranks[i] = (double)i;
        rising &= source->sorted[i] >= source->sorted[i - 1];
    }
    return rising ? RLREACH_OK : sort_values(problem, source, count, error);
}

static Status read_input_as_given(Problem *problem, const GivenSummary *given, Output *output,
                                  Error *error) {
    Source *source = &problem->inputs[given->field];
    if (!source->info && !problem->graph.written[given->field])
        return REFUSE(error, given->origin, "the summary %s reads `%s`, which is not given",
                      given->name, given->input->name);
    if (source->info && source->given && source->info != given->input)
        return REFUSE(error, given->origin, "the summary %s reads `%s`, but it is given as `%s`",
                      given->name, given->input->name, source->info->name);
    output->units = given->input->units;
    output->field_name = given->input->name;
    if (source->info)
        output->column = source->column;
    if (given->fold == FOLD_MEAN)
        return RLREACH_OK;
    output->type = RLREACH_DOUBLE;
    if (source->info && !source->ranks)
        TRY(rank_values(problem, source, error));
    output->column.values = source->ranks;
    output->sorted = source->sorted;
    return RLREACH_OK;
}

static Status make_summary(Problem *problem, const GivenSummary *given, Output *output,
                           Error *error) {
    TRY(check_model_has(problem, given->field, given->origin, error));
    AxisSet folded = 0;
    for (size_t i = 0; i < given->over_count; i++)
        TRY(find_folded(problem, given->over[i], given->origin, &folded, error));

    *output = (Output){given->name,  RLREACH_FLOAT, given->fold,
                       given->field, given->where,  .axes = all_axes(problem) & ~folded,
                       .copies = 1};
    output->computed =
        output->axes | axes_of_field(problem, given->field) | axes_of_field(problem, given->where);
    output->held_whole = product_over(problem->lengths, output->axes) <= MOST_HELD_CELLS;
    EACH_AXIS (axis, all_axes(problem) & ~output->computed)
        output->copies *= (double)(problem->lengths[axis] - problem->axes[axis].missing);
    if (given->input)
        return read_input_as_given(problem, given, output, error);
    output->units = map_of(given->field)->units;
    output->field_name = map_of(given->field)->name;
    if (given->fold == FOLD_ANY || given->fold == FOLD_COUNT)
        output->type = given->fold == FOLD_ANY ? RLREACH_FLAG : RLREACH_COUNT;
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
        AxisSet axes = axes_of_field(problem, map->field) | forced;
        outputs->items[outputs->count++] =
            (Output){map->name,        map->type,          NO_FOLD, map->field, .axes = axes,
                     .computed = axes, .units = map->units};
    }
    for (size_t i = 0; i < config->summary_count; i++) {
        const GivenSummary *given = &config->summaries[i];
        TRY(check_name_is_free(problem, outputs, given->name, given->origin, error));
        TRY(make_summary(problem, given, &outputs->items[outputs->count], error));
        outputs->count++;
    }
    return RLREACH_OK;
}
