// What is swept: the axes, where each input's values come from, and the model's stages.
#ifndef PLAN_PROBLEM_H
#define PLAN_PROBLEM_H

#include "config/config.h"
#include "kernels/kernels.h"
#include "plan/stage_graph.h"

#define MAX_CELLS 1e15

// Values along one axis, or a single one.
typedef struct {
    const double *values;
    size_t stride;
    int axis;
} Column;

// Where one input's values come from.
typedef struct {
    const InputInfo *info; // NULL if a stage derives the input, or nothing uses it
    bool given;
    Origin origin;
    Column column;
    double *ranks; // each value's place in `sorted`, once a summary needs them
    const double *sorted;
} Source;

typedef struct {
    const char *name;
    const InputInfo *input; // NULL for a table
    double *rows;           // a table's row numbers
    double *present;        // 0 for a row that lacks a value and else 1, or NULL if none does
    size_t missing;         // how many rows lack one
} Axis;

typedef struct {
    Pool pool;
    const Config *config;
    const Kernels *kernels;
    const ModelDefinition *model;
    Settings settings;
    StageGraph graph;
    Source inputs[FIRST_MAP]; // by field
    Axis axes[MAX_AXES];
    size_t lengths[MAX_AXES];
    int axis_count;
    int interval_axis;      // the axis behind settings.interval_axis, or NO_AXIS
    char *notes;            // what rlreach_plan_notes gives
    const double *outcomes; // what rlreach_plan_outcomes gives
} Problem;

// Loads the config's tables and checks its inputs. It leaves the problem's pool to be freed, even
// when it fails.
Status problem_from_config(Problem *problem, const Config *config, Error *error);

// The set of every axis.
static inline AxisSet all_axes(const Problem *problem) {
    return (AxisSet)((UINT64_C(1) << problem->axis_count) - 1);
}

// The axes that a field varies along.
static inline AxisSet axes_of_field(const Problem *problem, Field field) {
    return problem->graph.axes[field];
}

// How an input's values, as they were given, become what a stage reads.
Conversion input_conversion(const Problem *problem, Field field);

// ---- The steps of making a problem, from a config or from a list of cases, in their order

// Takes the config's settings, and finds its model.
Status problem_start(Problem *problem, const Config *config, Error *error);
// Adds an input, and refuses one that is already there.
Status problem_add_source(Problem *problem, Source source, Error *error);
// Adds the inputs that the config itself gives, but for the fields that are `overridden`.
Status problem_add_given(Problem *problem, const bool overridden[], Error *error);
// Marks the rows of an axis that lack a value in this column.
Status problem_mark_missing(Problem *problem, Column column, Error *error);
// Chooses the stages, refuses a missing input, and fills in the defaults.
Status problem_finish(Problem *problem, Error *error);

#endif
