// Checks that a config's aim and its arena go together.
#ifndef CONFIG_AIM_CHECK_H
#define CONFIG_AIM_CHECK_H

#include "config/config.h"

// Refuses a named aim in an arena without that goal. The config must name a model.
Status check_aim(const Config *config, Error *error);

#endif
