#include "plan/problem.h"

#include <string.h>

#include "config/aim_check.h"
#include "config/bounds.h"
#include "plan/aim.h"

#define LONGEST_INTERVAL_AXIS 65536 // a block's counts along a longer one would overflow

Status problem_start(Problem *problem, const Config *config, Error *error) {
    *problem = (Problem){.config = config,
                         .settings = {config->arena, .body = config->body, .pilot = config->pilot,
                                      .barred_moves = config->barred_moves}};
    if (config->model != MODEL_COUNT) {
        TRY(check_aim(config, error));
        TRY(choose_kernels(&problem->kernels, error));
        problem->model = &problem->kernels->models[config->model];
        return RLREACH_OK;
    }
    char choices[512] = "";
    for (int model = 0; model < MODEL_COUNT; model++)
        APPEND(choices, "\n  %-5s  %s", model_names[model], model_meanings[model]);
    return REFUSE(error, config->origin,
                  "`model` is missing. They answer differently, so choose:%s", choices);
}

Status problem_add_source(Problem *problem, Source source, Error *error) {
    Source *entry = &problem->inputs[source.info->field];
    if (!entry->given) {
        *entry = source;
        return RLREACH_OK;
    }
    int axis = entry->column.axis;
    if (axis != NO_AXIS && problem->axes[axis].name)
        return REFUSE(error, source.origin, "%s is given twice: the table %s supplies `%s` too",
                      source.info->name, problem->axes[axis].name, entry->info->name);
    return REFUSE(error, source.origin, "%s is given twice, also as `%s`", source.info->name,
                  entry->info->name);
}

static Status check_cell_limit(const Problem *problem, Error *error) {
    double cells = 1;
    for (int axis = 0; axis < problem->axis_count; axis++)
        cells *= (double)problem->lengths[axis];
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (problem->config->inputs[field].is_axis)
            cells *= (double)problem->config->inputs[field].range.count;
    if (cells > MAX_CELLS)
        return REFUSE(error, problem->config->origin,
                      "the sweep has %.3g cells, and the limit is %.0e", cells, MAX_CELLS);
    return RLREACH_OK;
}

static Status add_given(Problem *problem, const GivenInput *given, Error *error) {
    if (given->is_axis && problem->axis_count == MAX_AXES)
        return REFUSE(error, given->origin,
                      "%s is one axis too many: the limit is %d, tables included. Inputs that vary "
                      "together can be the columns of one table",
                      given->info->name, MAX_AXES);
    Column column = {given->list, 1, given->is_axis ? problem->axis_count : NO_AXIS};
    if (!column.values) {
        double *values;
        ALLOCATE(values, &problem->pool, given->range.count);
        range_fill(&given->range, values);
        column.values = values;
    }
    double now = problem->config->now;
    for (size_t i = 0; i < given->range.count; i++)
        if (!within_bounds(given->info, column.values[i], now)) {
            describe_bounds(error, given->origin, "", given->info, column.values[i], now);
            return RLREACH_BAD_INPUT;
        }
    TRY(problem_add_source(problem, (Source){given->info, true, given->origin, column}, error));
    if (given->is_axis) {
        problem->axes[column.axis] = (Axis){.name = given->info->name, .input = given->info};
        problem->lengths[problem->axis_count++] = given->range.count;
    }
    return RLREACH_OK;
}

Status problem_add_given(Problem *problem, const bool overridden[], Error *error) {
    TRY(check_cell_limit(problem, error));
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (problem->config->inputs[field].info && !overridden[field])
            TRY(add_given(problem, &problem->config->inputs[field], error));
    return RLREACH_OK;
}

Status problem_mark_missing(Problem *problem, Column column, Error *error) {
    Axis *axis = &problem->axes[column.axis];
    size_t rows = problem->lengths[column.axis];
    for (size_t row = 0; row < rows; row++) {
        if (!isnan(column.values[row * column.stride]))
            continue;
        if (!axis->present) {
            ALLOCATE(axis->present, &problem->pool, rows);
            for (size_t i = 0; i < rows; i++)
                axis->present[i] = 1;
        }
        axis->missing += axis->present[row] != 0;
        axis->present[row] = 0;
    }
    return RLREACH_OK;
}

static Status check_required(const Problem *problem, Error *error) {
    const Source *inputs = problem->inputs;
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++)
        if (input_of(field)->required && !inputs[field].given && !problem->graph.written[field])
            return REFUSE(
                error, problem->config->origin, "`%s` (%s) is missing, and has no default%s",
                input_of(field)->name, input_of(field)->meaning,
                field == F_TARGET_Z ? ". For a ball to predict, give `ball_z` instead" : "");
    return RLREACH_OK;
}

// The first of a run of inputs that is given, or NULL.
static const Source *given_among(const Problem *problem, Field first, Field last) {
    for (Field field = first; field <= last; field++)
        if (problem->inputs[field].given)
            return &problem->inputs[field];
    return NULL;
}

// Refuses two ways of saying one thing.
static Status check_rivals(const Problem *problem, Error *error) {
    static const struct {
        Field first, last, first_rival, last_rival;
        const char *relation;
    } rivals[] = {
        {F_SPEED, F_SPEED, F_CAR_VX, F_CAR_VY, "stands for car_vx and car_vy"},
        {F_CAR_QW, F_CAR_QZ, F_PITCH, F_ROLL,
         "is part of a quaternion, which stands for the angles"},
        {F_BALL_X, F_BALL_WZ, F_TARGET_X, F_TARGET_VZ,
         "is part of a ball, whose predicted path is the target"},
    };
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        const Source *one = given_among(problem, rivals[i].first, rivals[i].last);
        const Source *other = given_among(problem, rivals[i].first_rival, rivals[i].last_rival);
        if (one && other)
            return REFUSE(error, one->origin, "`%s` %s, so it cannot be given with `%s`",
                          one->info->name, rivals[i].relation, other->info->name);
    }
    return RLREACH_OK;
}

static Status check_quaternion(const Problem *problem, Error *error) {
    const Source *part = given_among(problem, F_CAR_QW, F_CAR_QZ);
    for (Field field = F_CAR_QW; part && field <= F_CAR_QZ; field++)
        if (!problem->inputs[field].given)
            return REFUSE(error, part->origin, "`%s` is given, so the quaternion needs `%s` too",
                          part->info->name, input_of(field)->name);
    return RLREACH_OK;
}

static Status check_ball(const Problem *problem, Error *error) {
    const Source *part = given_among(problem, F_BALL_X, F_BALL_WZ);
    if (part && !problem->inputs[F_BALL_Z].given)
        return REFUSE(error, part->origin,
                      "`%s` is given, so the ball needs `ball_z` too; on the floor it is 93.15",
                      part->info->name);
    return RLREACH_OK;
}

static Facts facts_of(const Problem *problem) {
    const Source *inputs = problem->inputs;
    return (inputs[F_T_B].given ? WHEN_T_B_GIVEN : WHEN_T_B_AUTO) |
           (problem->settings.pilot == PILOT_SIMPLE ? WHEN_PILOT_SIMPLE : 0) |
           (inputs[F_DELAY].given || inputs[F_BOOST_TIME].given ? WHEN_BURN_MAY_BE_FORCED : 0) |
           (inputs[F_SPEED].given ? WHEN_SPEED_GIVEN : 0) |
           (inputs[F_CAR_QW].given ? WHEN_QUATERNION_GIVEN : 0) |
           (inputs[F_ON_GROUND].given ? WHEN_ON_GROUND_GIVEN : WHEN_ON_GROUND_AUTO) |
           (inputs[F_JUMPS].given ? WHEN_JUMPS_GIVEN : WHEN_JUMPS_AUTO);
}

static void make_graph(Problem *problem) {
    AxisSet input_axes[FIRST_MAP];
    for (int field = 0; field < FIRST_MAP; field++) {
        const Source *source = &problem->inputs[field];
        input_axes[field] = source->given ? axis_bit(source->column.axis) : 0;
    }
    bool has_ball = given_among(problem, F_BALL_X, F_BALL_WZ) != NULL;
    Facts facts = facts_of(problem) | settle_aim(&problem->settings, problem->config, has_ball);
    if (problem->settings.demand != DEMAND_POINT ||
        problem->settings.barred_moves >> MOVE_AERIAL & 1)
        facts |= WHEN_AERIAL_IS_NO_PLAY;
    AxisSet target_axes = input_axes[F_TARGET_X] | input_axes[F_TARGET_Y] | input_axes[F_TARGET_Z];
    if (has_ball || !(input_axes[F_T] & ~target_axes))
        facts |= WHEN_T_ADDS_NO_AXIS;
    stage_graph_make(&problem->graph, problem->model, facts, input_axes);
}

static void fill_defaults(Problem *problem) {
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++) {
        const InputInfo *info = input_of(field);
        Source *source = &problem->inputs[field];
        if (source->given)
            continue;
        bool unused = field >= F_BALL_X && field <= F_BALL_WZ && !problem->settings.has_ball;
        bool by_default = !unused && !problem->graph.written[field] && !isnan(info->fallback);
        source->info = by_default ? info : NULL;
        source->column = (Column){&info->fallback, 1, NO_AXIS};
        if (field == F_BALL_RADIUS)
            source->column.values = default_ball_radius(problem->config->model);
    }
}

static RisingAxis measure_spacing(const float *values, size_t count) {
    RisingAxis axis = {values, count,
                       (float)(count - 1) / fmaxf(values[count - 1] - values[0], 1e-9f), 0};
    for (size_t i = 0; i < count; i++)
        axis.slack =
            fmaxf(axis.slack, fabsf((values[i] - values[0]) * axis.steps_per_unit - (float)i));
    return axis;
}

// The model's IntervalRule is of use only if its input is a rising axis of its own.
static Status find_interval_axis(Problem *problem, Error *error) {
    problem->interval_axis = NO_AXIS;
    const IntervalRule *rule = problem->model->interval;
    const Source *source = rule ? &problem->inputs[rule->input] : NULL;
    int axis = source ? source->column.axis : NO_AXIS;
    if (axis == NO_AXIS || !problem->axes[axis].input)
        return RLREACH_OK;
    size_t count = problem->lengths[axis];
    if (count < 2 || count > LONGEST_INTERVAL_AXIS)
        return RLREACH_OK;
    float *values;
    ALLOCATE(values, &problem->pool, count);
    problem->kernels->narrow(values, source->column.values, 1, count,
                             input_conversion(problem, rule->input));
    for (size_t i = 1; i < count; i++)
        if (values[i] < values[i - 1] + 1e-9f)
            return RLREACH_OK;
    problem->settings.interval_axis = measure_spacing(values, count);
    problem->interval_axis = axis;
    return RLREACH_OK;
}

Status problem_finish(Problem *problem, Error *error) {
    make_graph(problem);
    TRY(check_rivals(problem, error));
    TRY(check_quaternion(problem, error));
    TRY(check_ball(problem, error));
    TRY(check_required(problem, error));
    problem->settings.driven = given_among(problem, F_LAST_THROTTLE, F_LAST_HANDBRAKE) != NULL;
    fill_defaults(problem);
    return find_interval_axis(problem, error);
}

Conversion input_conversion(const Problem *problem, Field field) {
    const Source *source = &problem->inputs[field];
    const InputInfo *input = source->info ? source->info : input_of(field);
    // A row that lacks a value is computed with a harmless one, and blanked afterwards.
    return (Conversion){input_offset(input, problem->config->now), model_units_per_unit(input),
                        isnan(input->fallback) ? 0 : (float)input->fallback};
}
