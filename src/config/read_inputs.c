#include "config/read_inputs.h"

#include <string.h>

#include "base/number.h"
#include "config/read_values.h"

static Status read_value(const Node *node, const InputInfo *input, double *value, Error *error) {
    if (input->field == F_ON_GROUND && parse_truth(node->text, value))
        return RLREACH_OK;
    return read_number(node, input->name, value, error);
}

static Status read_list(Config *config, const Node *node, GivenInput *given, Error *error) {
    TRY(check_axis_length((double)node->count, given->info->name, node->origin, error));
    double *list;
    ALLOCATE(list, &config->pool, node->count);
    given->list = list;
    for (const Node *item = node->first; item; item = item->next)
        TRY(read_value(item, given->info, &list[given->range.count++], error));
    return RLREACH_OK;
}

static Status read_range_keys(const Node *node, const char *name, Range *range, Error *error) {
    enum { FROM, TO, STEP, COUNT };
    static const char *const keys[] = {"from", "to", "step", "count", NULL};
    const Node *found[4];
    TRY(read_keys(node, name, keys, found, error));
    if (!found[FROM] || !found[TO] || !found[STEP] == !found[COUNT])
        return REFUSE(error, node->origin,
                      "the range of %s needs `from`, `to`, and either `step` or `count`", name);
    TRY(read_number(found[FROM], name, &range->from, error));
    TRY(read_number(found[TO], name, &range->to, error));
    if (found[STEP]) {
        TRY(read_number(found[STEP], name, &range->step, error));
        return range_by_step(range, name, node->origin, error);
    }
    double count;
    TRY(read_number(found[COUNT], name, &count, error));
    return range_by_count(range, count, name, node->origin, error);
}

static Status read_range_text(const Node *node, const char *name, Range *range, Error *error) {
    double *parts[] = {&range->from, &range->to, &range->step};
    const char *rest = node->text;
    for (size_t i = 0; i < 3; i++) {
        char part[64] = "";
        rest += strspn(rest, " ");
        size_t length = strcspn(rest, ": ");
        if (length < sizeof part)
            memcpy(part, rest, length);
        rest += length + strspn(rest + length, " ");
        if (!parse_plain_number(part, parts[i]) || *rest++ != (i < 2 ? ':' : '\0'))
            return REFUSE(error, node->origin,
                          "%s is `%.80s`; a range is three numbers, from:to:step", name,
                          node->text);
    }
    return range_by_step(range, name, node->origin, error);
}

Status read_input(Config *config, const InputInfo *input, const Node *node, Error *error) {
    GivenInput given = {.info = input, .origin = node->origin, .is_axis = true};
    if (node->kind == NODE_LIST) {
        TRY(read_list(config, node, &given, error));
    } else if (node->kind == NODE_MAP) {
        TRY(read_range_keys(node, input->name, &given.range, error));
    } else if (strchr(node->text, ':')) {
        TRY(read_range_text(node, input->name, &given.range, error));
    } else if (input->field == F_T_B && same_name(node->text, "auto")) {
        given = (GivenInput){0};
    } else {
        double value;
        TRY(read_value(node, input, &value, error));
        given.is_axis = false;
        given.range = (Range){value, value, 0, 1};
    }
    config->inputs[input->field] = given;
    return RLREACH_OK;
}
