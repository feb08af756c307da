// The topics of `rlreach help`, which are also the tables of docs/reference.md.
#include <math.h>
#include <stdio.h>

#include "cli/commands.h"
#include "config/schema.h"
#include "kernels/kernels.h"
#include "plan/stage_graph.h"

static void print_inputs(void) {
    printf("| %-11s | %-9s | %-13s | %-17s | Meaning |\n", "Input", "Unit", "Default", "Range");
    printf("|-------------|-----------|---------------|-------------------|---------|\n");
    for (const InputInfo *input = input_infos; input->name; input++) {
        char fallback[32] = "", range[40] = "";
        if (isnan(input->fallback))
            APPEND(fallback, "%s", input->rule);
        else
            APPEND(fallback, "%g%s%s", input->fallback, input->rule ? "; " : "",
                   input->rule ? input->rule : "");
        APPEND(range, "%g to %g", input->low, input->high);
        printf("| %-11s | %-9s | %-13s | %-17s | %s |\n", input->name, input->units, fallback,
               range, input->meaning);
    }
}

// The kinds of config for which the reference lists what a map depends on.
enum { PLAIN, AIMED, AUTOMATIC, VARIANTS };
static const struct {
    Facts facts;
    const char *opening;
} variants[VARIANTS] = {
    [PLAIN] = {WHEN_UNAIMED | WHEN_T_B_GIVEN, " | "},
    [AIMED] = {WHEN_AIMED | WHEN_GOALS_COUNT | WHEN_T_B_GIVEN, "; with an aim also "},
    [AUTOMATIC] = {WHEN_UNAIMED | WHEN_T_B_AUTO, "; with t_b on auto also "},
};

typedef struct {
    bool written;
    bool reads[VARIANTS][FIRST_MAP];
} Dependencies;

// A map depends on an input if an axis of that input alone would reach it.
static void find_dependencies(const ModelDefinition *model, Facts of_aim,
                              Dependencies by_map[END_OF_MAPS]) {
    for (int variant = 0; variant < VARIANTS; variant++)
        for (Field input = FIRST_INPUT; input < FIRST_MAP; input++) {
            AxisSet input_axes[FIRST_MAP] = {0};
            input_axes[input] = axis_bit(0);
            StageGraph graph;
            stage_graph_make(&graph, model,
                             variants[variant].facts | (variant == AIMED ? of_aim : 0), input_axes);
            for (Field map = FIRST_MAP; map < END_OF_MAPS; map++) {
                by_map[map].written |= graph.written[map];
                by_map[map].reads[variant][input] = graph.axes[map] != 0;
            }
        }
}

// The parts of a vector are neighbours, and the first one's name ends in x.
static bool starts_vector(Field field) {
    const InputInfo *input = input_of(field);
    return field + 2 < FIRST_MAP && input->name[input->name_length - 1] == 'x';
}

// Any variant but the plain one lists only what it adds.
static void print_inputs_read(const Dependencies *map, int variant) {
    bool shown[FIRST_MAP];
    for (int field = 0; field < FIRST_MAP; field++)
        shown[field] =
            map->reads[variant][field] && (variant == PLAIN || !map->reads[PLAIN][field]);
    const char *opening = variants[variant].opening;
    for (Field field = FIRST_INPUT; field < FIRST_MAP; field++) {
        if (!shown[field])
            continue;
        bool whole_vector = starts_vector(field) && shown[field + 1] && shown[field + 2];
        printf("%s%s%s", opening, input_of(field)->name, whole_vector ? "/y/z" : "");
        field += whole_vector ? 2 : 0;
        opening = ", ";
    }
}

// Maps that depend on the same inputs share a row.
static void print_dependencies(const Kernels *kernels, Model model) {
    Dependencies by_map[END_OF_MAPS] = {0};
    Facts of_aim = model == MODEL_IDEAL ? WHEN_POINT_POSTS | WHEN_TEXTBOOK_GOALS
                                        : WHEN_REAL_POSTS | WHEN_REAL_GOALS;
    find_dependencies(&kernels->models[model], of_aim, by_map);
    printf("\n| Maps of `%s` | Depend on |\n|---|---|\n", model_names[model]);
    bool listed[END_OF_MAPS] = {0};
    for (Field field = FIRST_MAP; field < END_OF_MAPS; field++) {
        if (listed[field] || !by_map[field].written)
            continue;
        for (Field other = field; other < END_OF_MAPS; other++)
            if (memcmp(&by_map[field], &by_map[other], sizeof *by_map) == 0) {
                printf("%s%s", other == field ? "| " : ", ", map_of(other)->name);
                listed[other] = true;
            }
        for (int variant = 0; variant < VARIANTS; variant++)
            print_inputs_read(&by_map[field], variant);
        printf(" |\n");
    }
}

static void print_maps(void) {
    printf("| %-14s | %-7s | Meaning |\n|----------------|---------|---------|\n", "Map", "Unit");
    for (const MapInfo *map = map_infos; map->name; map++)
        printf("| %-14s | %-7s | %s |\n", map->name,
               map->type == RLREACH_FLAG ? "flag"
               : is_code(map->type)      ? "code"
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
