#include "plan/stage_graph.h"

#include <assert.h>
#include <string.h>

static void add_stage(StageGraph *graph, const Stage *stage) {
    assert(graph->count < MAX_STAGES);
    graph->stages[graph->count++] = stage;
    AxisSet axes = 0;
    for (const FieldId *field = stage->reads; *field; field++)
        axes |= graph->axes[*field];
    for (size_t i = 0; stage->writes[i]; i++) {
        graph->axes[stage->writes[i]] = stage->run ? axes : graph->axes[stage->reads[i]];
        graph->slow[stage->writes[i]] = stage->slow;
        graph->written[stage->writes[i]] = true;
    }
}

void stage_graph_make(StageGraph *graph, const ModelDefinition *model, Facts facts,
                      const AxisSet input_axes[FIRST_MAP]) {
    *graph = (StageGraph){0};
    memcpy(graph->axes, input_axes, FIRST_MAP * sizeof *input_axes);
    for (const StageList *const *list = model->lists; *list; list++)
        for (size_t i = 0; i < (*list)->count; i++)
            if (((*list)->stages[i].when & ~facts) == 0)
                add_stage(graph, &(*list)->stages[i]);
}

bool model_writes(const ModelDefinition *model, Field field) {
    for (const StageList *const *list = model->lists; *list; list++)
        for (size_t i = 0; i < (*list)->count; i++)
            for (const FieldId *written = (*list)->stages[i].writes; *written; written++)
                if (*written == field)
                    return true;
    return false;
}
