// The stages that apply to one config, and which axes reach each field through them.
#ifndef PLAN_STAGE_GRAPH_H
#define PLAN_STAGE_GRAPH_H

#include "model/core/stage.h"
#include "plan/axis_set.h"

#define MAX_STAGES 256

typedef struct {
    const Stage *stages[MAX_STAGES];
    size_t count;
    // By field, as the last stage leaves it.
    bool written[FIELD_COUNT], slow[FIELD_COUNT];
    AxisSet axes[FIELD_COUNT];
} StageGraph;

// Picks the stages whose `when` the facts meet. `input_axes` has each input's own axes, by field.
void stage_graph_make(StageGraph *graph, const ModelDefinition *model, Facts facts,
                      const AxisSet input_axes[FIRST_MAP]);

// Says of each stage whether the `wanted` fields depend on it.
void stage_graph_find_needed(const StageGraph *graph, const bool wanted[FIELD_COUNT],
                             bool needed[MAX_STAGES]);

// Whether any of a model's stages writes the field, under whatever facts.
bool model_writes(const ModelDefinition *model, Field field);

#endif
