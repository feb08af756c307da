#include "plan/stage_graph.h"

#include <assert.h>

static_assert(FIRST_MAP <= 32, "a set of inputs is 32 bits");

static void add_stage(StageGraph *graph, const Stage *stage) {
    assert(graph->count < MAX_STAGES);
    graph->stages[graph->count++] = stage;
    uint32_t inputs = 0;
    for (const uint8_t *field = stage->reads; *field; field++)
        inputs |= graph->inputs[*field];
    for (size_t i = 0; stage->writes[i]; i++) {
        graph->inputs[stage->writes[i]] = stage->run ? inputs : graph->inputs[stage->reads[i]];
        graph->slow[stage->writes[i]] = stage->slow;
        graph->written[stage->writes[i]] = true;
    }
}

void stage_graph_make(StageGraph *graph, const Kernels *kernels, Model model, unsigned facts) {
    *graph = (StageGraph){0};
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++)
        graph->inputs[field] = 1U << field;
    for (const StageList *const *list = (*kernels->models)[model]; *list; list++)
        for (size_t i = 0; i < (*list)->count; i++)
            if (((*list)->stages[i].when & ~facts) == 0)
                add_stage(graph, &(*list)->stages[i]);
}
