// `rlreach solve`: explains one case, in each model.
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/explain.h"
#include "config/config.h"

// Without a model in the arguments, every model answers.
static Status solve(Config *config, const Arguments *arguments, Error *error) {
    TRY(apply_assignments(config, arguments->operand_count, arguments->operands, error));
    if (config_lists_maps(config))
        return REFUSE(error, NOWHERE, "solve shows every map, so it takes no `maps`");
    Answer answers[MODEL_COUNT];
    size_t count = 0;
    for (Model model = 0; model < MODEL_COUNT; model++) {
        if (!config_allows_model(config, model))
            continue;
        TRY(find_answer(config, model, &answers[count++], error));
    }
    (arguments->json ? print_json : print_explanation)(answers, count);
    return RLREACH_OK;
}

Status solve_command(int count, char **argv, Error *error) {
    return run_with_config(solve, count, argv, "j", error);
}
