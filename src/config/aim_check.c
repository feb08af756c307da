#include "config/aim_check.h"

Status check_aim(const Config *config, Error *error) {
    bool names_a_goal = config->aim >= AIM_ORANGE && config->aim <= AIM_AWAY_FROM_BLUE;
    // `ideal` has no arena, so `none` only says what is true of it anyway.
    bool has_goals = config->arena == ARENA_SOCCAR ||
                     (config->arena == ARENA_NONE && config->model == MODEL_IDEAL);
    if (!names_a_goal || has_goals)
        return RLREACH_OK;
    return REFUSE(error, config->origin,
                  "the aim `%s` needs soccar's goals, and the arena `%s` has none; give posts of "
                  "your own, as in `aim: {left: [x, y, z], right: [x, y, z]}`",
                  aim_names[config->aim], arena_names[config->arena]);
}
