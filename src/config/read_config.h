// Reads a config's top level and its settings, from a file or from one name and value.
#ifndef CONFIG_READ_CONFIG_H
#define CONFIG_READ_CONFIG_H

#include "config/config.h"

// Reads a whole config from its text. `file` must live as long as the config.
Status read_config_text(Config *config, const char *text, size_t size, const char *file,
                        Error *error);

#endif
