#include "plan/aim.h"

#include <math.h>

#include "model/world/constants.h"

Aim aim_in_force(const Config *config, bool has_ball) {
    return has_ball && !config->aim_given ? AIM_ANY : config->aim;
}

const double *default_ball_radius(Model model) {
    static const double textbook = TEXTBOOK_BALL_RADIUS;
    return model == MODEL_IDEAL ? &textbook : &input_of(F_BALL_RADIUS)->fallback;
}

static void set_textbook_posts(Settings *settings) {
    float end = settings->goal_end, left = settings->demand == DEMAND_GOAL ? end : -end;
    settings->left_post[0] = left * AIM_POST_X;
    settings->right_post[0] = -left * AIM_POST_X;
    settings->left_post[1] = settings->right_post[1] = end * GOAL_LINE;
    settings->left_post[2] = settings->right_post[2] = AIM_POST_Z;
}

static void set_aim(Settings *settings, const Config *config, Aim aim) {
    static const struct {
        Demand demand;
        float goal_end;
    } meanings[] = {
        [AIM_NONE] = {DEMAND_POINT},
        [AIM_ANY] = {DEMAND_TOUCH},
        [AIM_ORANGE] = {DEMAND_GOAL, 1},
        [AIM_BLUE] = {DEMAND_GOAL, -1},
        [AIM_AWAY_FROM_ORANGE] = {DEMAND_CLEAR, 1},
        [AIM_AWAY_FROM_BLUE] = {DEMAND_CLEAR, -1},
        [AIM_POSTS] = {DEMAND_POSTS},
    };
    settings->demand = meanings[aim].demand;
    settings->goal_end = meanings[aim].goal_end;
    settings->aimed = aim != AIM_NONE && aim != AIM_ANY;
    if (settings->goal_end != 0)
        set_textbook_posts(settings);
    for (int i = 0; i < 3 && aim == AIM_POSTS; i++) {
        settings->left_post[i] = (float)config->posts[0][i];
        settings->right_post[i] = (float)config->posts[1][i];
    }
}

// The textbook knows of goals only under a named aim, or for a touch.
static Facts goal_facts(const Settings *settings, Model model) {
    bool soccar = settings->arena == ARENA_SOCCAR, named = settings->goal_end != 0;
    if (model == MODEL_IDEAL)
        return named || (soccar && settings->demand == DEMAND_TOUCH) ? WHEN_TEXTBOOK_GOALS : 0;
    return (soccar && settings->demand != DEMAND_POINT ? WHEN_REAL_GOALS : 0) |
           (named ? WHEN_REAL_POSTS : 0);
}

Facts settle_aim(Settings *settings, const Config *config, bool has_ball) {
    set_aim(settings, config, aim_in_force(config, has_ball));
    settings->has_ball = has_ball;
    settings->usual_radius = (float)*default_ball_radius(config->model);
    Facts goals = goal_facts(settings, config->model);
    return goals | (settings->aimed ? WHEN_AIMED : WHEN_UNAIMED) |
           (settings->aimed && !(goals & WHEN_REAL_POSTS) ? WHEN_POINT_POSTS : 0) |
           (settings->demand == DEMAND_TOUCH ? WHEN_ANY_TOUCH : 0) |
           (has_ball ? WHEN_BALL_GIVEN : 0) | (goals || has_ball ? WHEN_GOALS_COUNT : 0);
}
