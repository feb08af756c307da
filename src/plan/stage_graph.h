// The stages that apply to one config, and which inputs reach each field through them.
#ifndef PLAN_STAGE_GRAPH_H
#define PLAN_STAGE_GRAPH_H

#include "kernels/kernels.h"

#define MAX_STAGES 96

typedef struct {
    const Stage *stages[MAX_STAGES];
    size_t count;
    bool written[FIELD_COUNT], slow[FIELD_COUNT];
    uint32_t inputs[FIELD_COUNT]; // bit f is set if the field depends on input field f
} StageGraph;

// `facts` are the WHEN_ flags that hold.
void stage_graph_make(StageGraph *graph, const Kernels *kernels, Model model, unsigned facts);

#endif
