// YAML text as a tree whose nodes know their lines, within limits that libyaml's loader lacks.
#ifndef CONFIG_YAML_TREE_H
#define CONFIG_YAML_TREE_H

#include "base/pool.h"

typedef enum { NODE_TEXT, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node {
    NodeKind kind;
    Origin origin;
    const char *key;  // set if the node is an entry of a map
    const char *text; // empty for a list, a map or YAML's null
    size_t count;
    const struct Node *first, *next;
} Node;

// Parses one YAML document into nodes that live in `pool`. `root` is NULL if the text holds
// nothing. `file` names the text in messages, and may be NULL.
Status yaml_tree_parse(const char *text, size_t size, const char *file, Pool *pool,
                       const Node **root, Error *error);

#endif
