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
    double *present;        // 0 for a row that lacks a value and else 1, or NULL if none does
    size_t missing;
} Axis;

typedef struct {
    Pool pool;
    const Config *config;
    const Kernels *kernels;
    const ModelDefinition *model;
    Settings settings;
    StageGraph graph;
    Source inputs[FIRST_MAP];
    Axis axes[MAX_AXES];
    size_t lengths[MAX_AXES];
    int axis_count;
    int interval_axis; // the axis behind settings.interval_axis, or NO_AXIS
    char *notes;
} Problem;

// Both leave a pool to free, even when they fail. The second is for rlreach_solve's arguments,
// which become the only axis.
Status problem_from_config(Problem *problem, const Config *config, Error *error);
Status problem_from_cases(Problem *problem, const Config *config, size_t count, size_t input_count,
                          const char *const names[], const double *const values[],
                          const size_t strides[], Error *error);

// Must follow problem_from_cases if that was given any input: checks the values, and finds gaps.
Status problem_check_cases(Problem *problem, const rlreach_run *run, Error *error);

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

// ---- The steps that the two share

Status problem_start(Problem *problem, const Config *config, Error *error);
// Refuses an input that is already there.
Status problem_add_source(Problem *problem, Source source, Error *error);
// Takes the inputs that the config itself gives, where nothing has overridden them.
Status problem_add_given(Problem *problem, const bool overridden[], Error *error);
// Finds the rows of an axis that lack a value in this column.
Status problem_mark_missing(Problem *problem, Column column, Error *error);
Status problem_finish(Problem *problem, Error *error);

#endif
