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

// Walks back from the last stage. A field is live while a later stage or an output reads it.
void stage_graph_find_needed(const StageGraph *graph, const bool wanted[FIELD_COUNT],
                             bool needed[MAX_STAGES]) {
    bool live[FIELD_COUNT];
    memcpy(live, wanted, sizeof live);
    for (size_t i = graph->count; i-- > 0;) {
        needed[i] = false;
        for (const FieldId *field = graph->stages[i]->writes; *field; field++) {
            needed[i] |= live[*field];
            live[*field] = false;
        }
        for (const FieldId *field = graph->stages[i]->reads; needed[i] && *field; field++)
            live[*field] = true;
    }
}

bool model_writes(const ModelDefinition *model, Field field) {
    for (const StageList *const *list = model->lists; *list; list++)
        for (size_t i = 0; i < (*list)->count; i++)
            for (const FieldId *written = (*list)->stages[i].writes; *written; written++)
                if (*written == field)
                    return true;
    return false;
}
