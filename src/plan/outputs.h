// The maps and summaries that a sweep produces.
#ifndef PLAN_OUTPUTS_H
#define PLAN_OUTPUTS_H

#include <math.h>

#include "plan/problem.h"

#define MAX_OUTPUTS (NAMED_MAP_COUNT + MAX_SUMMARIES)

// A summary up to this size is held whole while the sweep runs. All else streams out in chunks.
#define MOST_HELD_CELLS 65536

// What an output reads in each cell: a field, a given input, or a table's row.
typedef struct {
    const char *name, *units;
    Field field; // NO_FIELD for a table's row
    AxisSet axes;
    // A given input is read as the user gave it. For all but a mean this holds each value's rank,
    // which a float holds exactly, and the winner is looked up in `sorted`.
    Column column;
    const double *sorted;
} Quantity;

typedef struct {
    const char *name;
    rlreach_type type;
    Fold fold;
    Quantity value;   // what is stored or folded
    Quantity key;     // what FOLD_VALUE chooses a cell by
    bool greatest;    // whether the greatest value or key wins, and not the least
    Field where;      // the flag that picks cells, or NO_FIELD
    AxisSet axes;     // its dimensions
    AxisSet computed; // those, and the folded axes that it varies along
    double copies;    // how many cells of the sweep each computed cell stands for
    bool held_whole;  // see MOST_HELD_CELLS

    size_t chunk[MAX_AXES]; // a chunk's extents, by axis
} Output;

typedef struct {
    Output *items;
    size_t count;
} Outputs;

// Refuses a map that the problem's stages do not write, and names the models that have it.
Status check_model_has(const Problem *problem, Field field, Origin origin, Error *error);

// Checks the config's maps and summaries, and finds their axes. Every map also gets the `forced`
// axes, whether or not it varies along them.
Status outputs_make(Outputs *outputs, Problem *problem, AxisSet forced, Error *error);

// Whether an output reads a field, as its value, its key or its `where`.
static inline bool output_reads(const Output *output, Field field) {
    return output->value.field == field || output->key.field == field || output->where == field;
}

// What a map holds for a case that has no answer, for this reason.
static inline float blank_of(Field field, rlreach_type type, int reason) {
    return field == F_REASON ? (float)reason : type == RLREACH_FLOAT ? NAN : 0;
}

// The bytes of one element.
static inline size_t type_size(rlreach_type type) {
    static const uint8_t sizes[] = {
        [RLREACH_FLAG] = 1,  [RLREACH_CODE] = 1,   [RLREACH_WIDE_CODE] = 2,
        [RLREACH_FLOAT] = 4, [RLREACH_DOUBLE] = 8, [RLREACH_COUNT] = 8};
    return sizes[type];
}

#endif
