// What the readers of a config's parts share.
#ifndef CONFIG_READERS_H
#define CONFIG_READERS_H

#include "config/config.h"
#include "config/yaml_tree.h"

// `what` names the value in messages.
Status read_number(const Node *node, const char *what, double *value, Error *error);

// Finds each of `keys` (ended by NULL) in a map, as NULL if it is absent, and refuses any other.
Status read_keys(const Node *map, const char *what, const char *const keys[], const Node *found[],
                 Error *error);

// A list's items, a lone value as a list of one, and nothing for null.
#define EACH_ITEM(item, node)                                                                      \
    for (const Node *(item) = (node)->kind == NODE_LIST                   ? (node)->first          \
                              : (node)->kind == NODE_MAP || *(node)->text ? (node)                 \
                                                                          : NULL;                  \
         item; (item) = (item) == (node) ? NULL : (item)->next)

Status read_input(Config *config, const InputInfo *input, const Node *node, Error *error);
Status read_maps(Config *config, const Node *node, Error *error);
Status read_summaries(Config *config, const Node *node, Error *error);
Status read_tables(Config *config, const Node *node, Error *error);

// A whole config's text. `file` must live as long as the config.
Status read_config_text(Config *config, const char *text, size_t size, const char *file,
                        Error *error);

#endif
