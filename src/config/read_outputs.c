#include "config/read_outputs.h"

#include <string.h>

#include "config/read_values.h"

static Status find_map(const Node *node, bool or_input, const MapInfo **map, Error *error) {
    if (node->kind != NODE_TEXT)
        return REFUSE(error, node->origin, "a map's name is needed here");
    *map = map_named(node->text);
    if (*map)
        return RLREACH_OK;
    Nearest nearest = {.typed = node->text};
    offer_maps(&nearest);
    if (or_input)
        offer_inputs(&nearest);
    return REFUSE(error, node->origin, "unknown map `%.80s`; the nearest is `%s`%s", node->text,
                  nearest.best, strchr(node->text, ',') ? ". Write a list as [a, b]" : "");
}

Status read_maps(Config *config, const Node *node, Error *error) {
    Field maps[NAMED_MAP_COUNT] = {0};
    size_t count = 0;
    EACH_ITEM (item, node) {
        const MapInfo *map;
        TRY(find_map(item, false, &map, error));
        for (size_t i = 0; i < count; i++)
            if (maps[i] == map->field)
                return REFUSE(error, item->origin, "the map `%s` is given twice", map->name);
        maps[count++] = map->field;
    }
    memcpy(config->maps, maps, sizeof maps);
    config->map_count = count;
    config->maps_given = true;
    config->maps_origin = node->origin;
    return RLREACH_OK;
}

static Status read_flag(const Node *node, Field *field, Error *error) {
    const MapInfo *map = map_named(node->text);
    if (!map || map->type != RLREACH_FLAG)
        return REFUSE(
            error, node->origin,
            "`%s` takes a flag, which is `feasible`, `reachable` or `drivable`, not `%.80s`",
            node->key, node->text);
    *field = map->field;
    return RLREACH_OK;
}

static GivenQuantity as_quantity(const MapInfo *map) {
    return (GivenQuantity){map->name, map->field};
}

// Reads the name of an input or of any map.
static Status read_quantity(const Node *node, GivenQuantity *quantity, Error *error) {
    const InputInfo *input = input_named(node->text);
    if (input) {
        *quantity = (GivenQuantity){input->name, input->field, input};
        return RLREACH_OK;
    }
    const MapInfo *map;
    TRY(find_map(node, true, &map, error));
    *quantity = as_quantity(map);
    return RLREACH_OK;
}

static Status read_numeric(const Node *node, GivenQuantity *quantity, Error *error) {
    TRY(read_quantity(node, quantity, error));
    rlreach_type type = quantity->input ? RLREACH_FLOAT : map_of(quantity->field)->type;
    if (type != RLREACH_FLOAT)
        return REFUSE(error, node->origin, "`%s` takes a numeric map or an input, and `%s` is a %s",
                      node->key, quantity->name,
                      type == RLREACH_FLAG ? "flag: use `any`, `count` or `share`"
                                           : "code: use `value`");
    return RLREACH_OK;
}

// Tables may come later in the config, so only the plan can tell whether a name is one's.
static Status read_quantity_or_table(Config *config, const Node *node, GivenQuantity *quantity,
                                     Error *error) {
    if (node->kind != NODE_TEXT || input_named(node->text) || map_named(node->text))
        return read_quantity(node, quantity, error);
    OBTAIN(quantity->name, pool_copy_text(&config->pool, node->text));
    return RLREACH_OK;
}

static Status read_value(Config *config, const Node *node, GivenSummary *summary, Error *error) {
    if (summary->fold == FOLD_VALUE)
        return read_quantity_or_table(config, node, &summary->value, error);
    if (summary->fold > FOLD_SHARE)
        return read_numeric(node, &summary->value, error);
    Field flag;
    TRY(read_flag(node, &flag, error));
    summary->value = as_quantity(map_of(flag));
    return RLREACH_OK;
}

static Status read_key(const Node *at_min, const Node *at_max, const char *name,
                       GivenSummary *summary, Error *error) {
    if (summary->fold != FOLD_VALUE && !at_min && !at_max)
        return RLREACH_OK;
    if (summary->fold != FOLD_VALUE || !at_min == !at_max)
        return REFUSE(error, summary->origin,
                      "in the summary `%.80s`, `value` and one of `at_min` and `at_max` go "
                      "together, as in {value: boost_cost, at_min: T, where: feasible, over: [T]}",
                      name);
    summary->at_max = at_max != NULL;
    return read_quantity(at_max ? at_max : at_min, &summary->key, error);
}

static Status read_over(Config *config, const Node *node, GivenSummary *summary, Error *error) {
    EACH_ITEM (item, node) {
        if (item->kind != NODE_TEXT || summary->over_count == MAX_AXES)
            return REFUSE(error, item->origin, "`over` is a list of up to %d axes", MAX_AXES);
        OBTAIN(summary->over[summary->over_count++], pool_copy_text(&config->pool, item->text));
    }
    return RLREACH_OK;
}

static Status read_summary(Config *config, const Node *node, Error *error) {
    enum { WHERE = NO_FOLD, AT_MIN, AT_MAX, OVER };
    const char *keys[OVER + 2] = {
        [WHERE] = "where", [AT_MIN] = "at_min", [AT_MAX] = "at_max", [OVER] = "over"};
    memcpy(keys, fold_names, NO_FOLD * sizeof *keys);
    const Node *found[OVER + 1];
    TRY(read_keys(node, node->key, keys, found, error));

    GivenSummary summary = {.origin = node->origin};
    int folds = 0;
    for (Fold fold = 0; fold < NO_FOLD; fold++)
        if (found[fold]) {
            summary.fold = fold;
            folds++;
        }
    if (folds != 1 || !found[OVER])
        return REFUSE(error, node->origin,
                      "the summary `%.80s` needs `over` and exactly one of any, count, share, min, "
                      "max, mean and value, as in {min: T, where: feasible, over: [T]}",
                      node->key);
    TRY(read_value(config, found[summary.fold], &summary, error));
    TRY(read_key(found[AT_MIN], found[AT_MAX], node->key, &summary, error));
    if (found[WHERE])
        TRY(read_flag(found[WHERE], &summary.where, error));
    TRY(read_over(config, found[OVER], &summary, error));

    GivenSummary *entry;
    TRY(config_summary(config, node->key, node->origin, &entry, error));
    summary.name = entry->name;
    *entry = summary;
    return RLREACH_OK;
}

Status read_summaries(Config *config, const Node *node, Error *error) {
    if (node->kind == NODE_LIST || *node->text)
        return REFUSE(error, node->origin,
                      "`summaries` gives each a name, as in `in_reach: {any: feasible, over: T}`");
    for (const Node *entry = node->first; entry; entry = entry->next)
        TRY(read_summary(config, entry, error));
    return RLREACH_OK;
}
