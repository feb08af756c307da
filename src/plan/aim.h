// What a problem's aim and its ball mean for the stages.
#ifndef PLAN_AIM_H
#define PLAN_AIM_H

#include "config/config.h"

// The aim that is in force: the config's own, or else `any` with a ball and `none` without one.
Aim aim_in_force(const Config *config, bool has_ball);

// Fills in the settings that follow from the aim, and returns the facts that do.
Facts settle_aim(Settings *settings, const Config *config, bool has_ball);

// The default of `ball_radius` in a model.
const double *default_ball_radius(Model model);

#endif
