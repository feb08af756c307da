// Reads the plain values that every part of a config is made of.
#ifndef CONFIG_READ_VALUES_H
#define CONFIG_READ_VALUES_H

#include "config/yaml_tree.h"

// Reads a finite number. `what` names it in messages.
Status read_number(const Node *node, const char *what, double *value, Error *error);

// Finds each of `keys` (ended by NULL) in a map, as NULL if it is absent, and refuses any other.
Status read_keys(const Node *map, const char *what, const char *const keys[], const Node *found[],
                 Error *error);

// Reads one of `names` (ended by NULL) as its index.
Status read_choice(const Node *node, const char *const names[], int *choice, Error *error);

// Visits a list's items. A lone value counts as a list of one, and null as an empty list.
#define EACH_ITEM(item, node)                                                                      \
    for (const Node *(item) = (node)->kind == NODE_LIST                   ? (node)->first          \
                              : (node)->kind == NODE_MAP || *(node)->text ? (node)                 \
                                                                          : NULL;                  \
         item; (item) = (item) == (node) ? NULL : (item)->next)

#endif
