#include "config/read_values.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"

Status read_number(const Node *node, const char *what, double *value, Error *error) {
    if (parse_plain_number(node->text, value))
        return RLREACH_OK;
    if (node->kind != NODE_TEXT)
        return REFUSE(error, node->origin, "%s needs a number here, not a list or a mapping", what);
    if (!*node->text)
        return REFUSE(error, node->origin, "%s has no value", what);
    if (strchr(node->text, ','))
        return REFUSE(error, node->origin,
                      "%s is `%.80s`; write a decimal as 1.5, a thousand as 1000 and a list as "
                      "[1, 5]",
                      what, node->text);
    return REFUSE(error, node->origin, "%s is `%.80s`, which is not a finite number", what,
                  node->text);
}

static void join_names(const char *const names[], char *text, size_t size) {
    for (int i = 0; names[i]; i++)
        append(text, size, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
}

Status read_keys(const Node *map, const char *what, const char *const keys[], const Node *found[],
                 Error *error) {
    char allowed[128] = "";
    join_names(keys, allowed, sizeof allowed);
    if (map->kind != NODE_MAP)
        return REFUSE(error, map->origin, "`%.80s` needs keys from %s", what, allowed);
    for (int i = 0; keys[i]; i++)
        found[i] = NULL;
    for (const Node *entry = map->first; entry; entry = entry->next) {
        int index = index_of_name(entry->key, keys);
        if (index < 0)
            return REFUSE(error, entry->origin, "unknown key `%.80s` in `%.80s`, which takes %s%s",
                          entry->key, what, allowed,
                          strchr(entry->key, ':') ? "; put a space after the colon" : "");
        found[index] = entry;
    }
    return RLREACH_OK;
}

Status read_choice(const Node *node, const char *const names[], int *choice, Error *error) {
    *choice = index_of_name(node->text, names);
    if (*choice >= 0)
        return RLREACH_OK;
    char allowed[128] = "";
    join_names(names, allowed, sizeof allowed);
    if (!*node->text)
        return REFUSE(error, node->origin, "%s needs a single value: %s", node->key, allowed);
    return REFUSE(error, node->origin, "%s is `%.80s`; it must be %s", node->key, node->text,
                  allowed);
}
