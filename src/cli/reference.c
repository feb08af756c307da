// The topics of `rlreach help`, which are also the tables of docs/reference.md.
#include <math.h>
#include <stdio.h>

#include "cli/commands.h"
#include "config/schema.h"
#include "plan/stage_graph.h"

static void print_inputs(void) {
    printf("| %-11s | %-9s | %-13s | %-17s | Meaning |\n", "Input", "Unit", "Default", "Range");
    printf("|-------------|-----------|---------------|-------------------|---------|\n");
    for (const InputInfo *input = input_infos; input->name; input++) {
        char fallback[32] = "", range[40] = "";
        if (isnan(input->fallback))
            APPEND(fallback, "%s", input->rule);
        else
            APPEND(fallback, "%g", input->fallback);
        APPEND(range, "%g to %g", input->low, input->high);
        printf("| %-11s | %-9s | %-13s | %-17s | %s |\n", input->name, input->units, fallback,
               range, input->meaning);
    }
}

static void print_input_set(uint32_t inputs, const char *opening) {
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++) {
        if (!(inputs >> field & 1))
            continue;
        const char *name = input_of(field)->name;
        bool starts_vector =
            field == F_CAR_X || field == F_CAR_VX || field == F_CAR_WX || field == F_TARGET_X;
        bool whole_vector = starts_vector && (inputs >> field & 7) == 7;
        printf("%s%s%s", opening, name, whole_vector ? "/y/z" : "");
        field += whole_vector ? 2 : 0;
        opening = ", ";
    }
}

enum { PLAIN, AIMED, AUTOMATIC, VARIANTS };

static bool depend_alike(const StageGraph graphs[VARIANTS], Field a, Field b) {
    bool alike = graphs[PLAIN].written[a] && graphs[PLAIN].written[b];
    for (int i = 0; i < VARIANTS; i++)
        alike &= graphs[i].inputs[a] == graphs[i].inputs[b];
    return alike;
}

// Maps that depend on the same inputs share a row.
static void print_dependencies(const Kernels *kernels, Model model) {
    StageGraph graphs[VARIANTS];
    stage_graph_make(&graphs[PLAIN], kernels, model, WHEN_UNAIMED | WHEN_T_B_GIVEN);
    stage_graph_make(&graphs[AIMED], kernels, model, WHEN_AIMED | WHEN_T_B_GIVEN);
    stage_graph_make(&graphs[AUTOMATIC], kernels, model, WHEN_UNAIMED | WHEN_T_B_AUTO);
    printf("\n| Maps of `%s` | Depend on |\n|---|---|\n", model_names[model]);
    bool listed[END_OF_MAPS] = {0};
    for (Field field = FIRST_MAP; field < END_OF_MAPS; field++) {
        if (listed[field] || !graphs[PLAIN].written[field])
            continue;
        for (Field other = field; other < END_OF_MAPS; other++)
            if (depend_alike(graphs, field, other)) {
                printf("%s%s", other == field ? "| " : ", ", map_of(other)->name);
                listed[other] = true;
            }
        uint32_t inputs = graphs[PLAIN].inputs[field];
        print_input_set(inputs, " | ");
        print_input_set(graphs[AIMED].inputs[field] & ~inputs, "; with an aim also ");
        print_input_set(graphs[AUTOMATIC].inputs[field] & ~inputs, "; with t_b on auto also ");
        printf(" |\n");
    }
}

static void print_maps(void) {
    printf("| %-14s | %-7s | Meaning |\n|----------------|---------|---------|\n", "Map", "Unit");
    for (const MapInfo *map = map_infos; map->name; map++)
        printf("| %-14s | %-7s | %s |\n", map->name,
               map->type == RLREACH_FLAG   ? "flag"
               : map->type == RLREACH_CODE ? "code"
                                           : map->units,
               map->meaning);
    printf("\n| Bit | Reason  | Set when |\n|-----|---------|----------|\n");
    for (int bit = 0; bit < REASON_COUNT; bit++)
        printf("| %3d | %-7s | %s |\n", 1 << bit, reason_names[bit], reason_meanings[bit]);
}

bool print_reference(const char *topic) {
    const Kernels *sets[4];
    supported_kernels(sets);
    int choice =
        index_of_name(topic, (const char *const[]){"inputs", "maps", "dependencies", NULL});
    if (choice == 0)
        print_inputs();
    if (choice == 1)
        print_maps();
    for (Model model = 0; choice == 2 && model < MODEL_COUNT; model++)
        print_dependencies(sets[0], model);
    return choice >= 0;
}
