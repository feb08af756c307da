// rlreach solve
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/explain.h"
#include "config/config.h"
#include "plan/stage_graph.h"

static Status answer_with(Config *config, Model model, Answer *answer, Error *error) {
    const Kernels *kernels;
    TRY(choose_kernels(&kernels, error));
    StageGraph graph;
    stage_graph_make(&graph, kernels, model, WHEN_UNAIMED | WHEN_T_B_AUTO);
    *answer = (Answer){.model = model};

    union {
        float number;
        uint8_t code;
    } results[MAP_COUNT];
    void *maps[MAP_COUNT];
    config->model = model;
    config->maps_given = true;
    config->map_count = 0;
    for (Field field = FIRST_MAP; field < END_OF_MAPS; field++)
        if (graph.written[field]) {
            maps[config->map_count] = &results[config->map_count];
            config->maps[config->map_count++] = field;
        }
    TRY(rlreach_solve(config, 1, 0, NULL, NULL, NULL, maps, NULL, error));
    for (size_t i = 0; i < config->map_count; i++) {
        Field field = config->maps[i];
        answer->has[field] = true;
        answer->values[field] =
            map_of(field)->type == RLREACH_FLOAT ? results[i].number : (float)results[i].code;
    }
    return RLREACH_OK;
}

static Status solve(Config *config, const Arguments *arguments, Error *error) {
    TRY(apply_assignments(config, arguments->operand_count, arguments->operands, error));
    if (config->maps_given)
        return REFUSE(error, NOWHERE, "solve shows every map, so it takes no `maps`");
    Model chosen = config->model;
    Answer answers[MODEL_COUNT];
    size_t count = 0;
    for (Model model = 0; model < MODEL_COUNT; model++)
        if (chosen == MODEL_COUNT || chosen == model)
            TRY(answer_with(config, model, &answers[count++], error));
    (arguments->json ? print_json : print_explanation)(answers, count);
    return RLREACH_OK;
}

Status solve_command(int count, char **argv, Error *error) {
    return run_with_config(solve, count, argv, "j", error);
}
