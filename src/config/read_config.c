#include "config/read_config.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "config/read_inputs.h"
#include "config/read_outputs.h"
#include "config/read_tables.h"
#include "config/read_values.h"

#define MAX_CONFIG_BYTES ((size_t)1 << 28)

static Status read_model(Config *config, const Node *node, Error *error) {
    int choice;
    TRY(read_choice(node, model_names, &choice, error));
    config->model = (Model)choice;
    return RLREACH_OK;
}

static Status read_post(const Node *post, const Node *aim, double position[3], Error *error) {
    if (!post || post->kind != NODE_LIST || post->count != 3)
        return REFUSE(error, aim->origin, "an aim's posts are {left: [x, y, z], right: [x, y, z]}");
    for (const Node *part = post->first; part; part = part->next, position++) {
        TRY(read_number(part, post->key, position, error));
        if (fabs(*position) > input_of(F_TARGET_X)->high)
            return REFUSE(error, part->origin, "a post at %g is too far away; lengths are in uu",
                          *position);
    }
    return RLREACH_OK;
}

static Status read_aim(Config *config, const Node *node, Error *error) {
    int choice = AIM_POSTS;
    if (node->kind == NODE_MAP) {
        const Node *found[2] = {0};
        double posts[2][3];
        TRY(read_keys(node, "aim", (const char *const[]){"left", "right", NULL}, found, error));
        TRY(read_post(found[0], node, posts[0], error));
        TRY(read_post(found[1], node, posts[1], error));
        memcpy(config->posts, posts, sizeof posts);
    } else {
        TRY(read_choice(node, aim_names, &choice, error));
    }
    config->aim = (Aim)choice;
    config->aim_given = true;
    return RLREACH_OK;
}

static Status read_arena(Config *config, const Node *node, Error *error) {
    int choice;
    TRY(read_choice(node, arena_names, &choice, error));
    config->arena = (ArenaKind)choice;
    return RLREACH_OK;
}

static Status read_body(Config *config, const Node *node, Error *error) {
    int choice;
    TRY(read_choice(node, body_names, &choice, error));
    config->body = (BodyKind)choice;
    return RLREACH_OK;
}

static Status read_pilot(Config *config, const Node *node, Error *error) {
    int choice;
    TRY(read_choice(node, pilot_names, &choice, error));
    config->pilot = (PilotKind)choice;
    return RLREACH_OK;
}

static Status read_moves(Config *config, const Node *node, Error *error) {
    if (node->kind == NODE_TEXT && !*node->text)
        return REFUSE(error, node->origin, "`moves` is empty; give `all`, `none` or a list");
    unsigned barred = same_name(node->text, "all") ? 0 : (1U << MOVE_COUNT) - 1;
    if (barred && !same_name(node->text, "none"))
        EACH_ITEM (item, node) {
            Node named = *item;
            named.key = "an entry of `moves`";
            int choice;
            TRY(read_choice(&named, move_names, &choice, error));
            barred &= ~(1U << choice);
        }
    config->barred_moves = barred;
    return RLREACH_OK;
}

static Status read_now(Config *config, const Node *node, Error *error) {
    double now;
    TRY(read_number(node, "now", &now, error));
    config->now = now;
    return RLREACH_OK;
}

static Status read_compression(Config *config, const Node *node, Error *error) {
    int choice;
    TRY(read_choice(node, (const char *const[]){"deflate", "none", NULL}, &choice, error));
    config->compress = choice == 0;
    return RLREACH_OK;
}

static const struct {
    const char *key;
    Status (*read)(Config *config, const Node *node, Error *error);
} sections[] = {
    {"model", read_model},
    {"aim", read_aim},
    {"arena", read_arena},
    {"body", read_body},
    {"pilot", read_pilot},
    {"moves", read_moves},
    {"now", read_now},
    {"compression", read_compression},
    {"tables", read_tables},
    {"maps", read_maps},
    {"summaries", read_summaries},
};

static Status read_entry(Config *config, const Node *entry, Error *error) {
    const InputInfo *input = input_named(entry->key);
    if (input)
        return read_input(config, input, entry, error);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (same_name(entry->key, sections[i].key))
            return sections[i].read(config, entry, error);

    Nearest nearest = {.typed = entry->key};
    offer_inputs(&nearest);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        offer(&nearest, sections[i].key);
    return REFUSE(error, entry->origin, "unknown key `%.80s`; the nearest is `%s`", entry->key,
                  nearest.best);
}

static Status read_root(Config *config, const Node *root, Error *error) {
    if (!root)
        return REFUSE(error, config->origin, "the config is empty");
    if (root->kind != NODE_MAP)
        return REFUSE(error, root->origin,
                      "a config is lines of `key: value`, with a space after each colon. "
                      "It names a CSV file as `tables: {state: states.csv}`");
    const Node *seen[FIRST_MAP] = {0};
    for (const Node *entry = root->first; entry; entry = entry->next) {
        const InputInfo *input = input_named(entry->key);
        if (input && seen[input->field])
            return REFUSE(error, entry->origin, "`%s` is given twice, also as `%s` on line %zu",
                          entry->key, seen[input->field]->key, seen[input->field]->origin.line);
        if (input)
            seen[input->field] = entry;
        TRY(read_entry(config, entry, error));
    }
    return RLREACH_OK;
}

Status read_config_text(Config *config, const char *text, size_t size, const char *file,
                        Error *error) {
    config->origin = (Origin){file, 0};
    Pool tree = {0};
    const Node *root;
    Status status = yaml_tree_parse(text, size, file, &tree, &root, error);
    if (status == RLREACH_OK)
        status = read_root(config, root, error);
    pool_free(&tree);
    return status;
}

// The buffer grows by doubling, since a pipe does not tell its size.
static Status read_whole(FILE *file, Origin origin, char **text, size_t *size, Error *error) {
    for (size_t room = 1 << 14; room <= MAX_CONFIG_BYTES; room *= 2) {
        char *larger;
        OBTAIN(larger, realloc(*text, room));
        *text = larger;
        *size += fread(larger + *size, 1, room - *size, file);
        if (ferror(file))
            return REFUSE(error, origin, "cannot read the config: %s", strerror(errno));
        if (*size < room)
            return RLREACH_OK;
    }
    return REFUSE(error, origin, "the limit for a config is %zu MiB", MAX_CONFIG_BYTES >> 20);
}

Status rlreach_config_read(Config *config, const char *path, Error *error) {
    Origin origin = {0};
    OBTAIN(origin.file, pool_copy_text(&config->pool, path));
    FILE *file = open_to_read(path);
    if (!file)
        return REFUSE(error, origin, "cannot open the config: %s", strerror(errno));
    char *text = NULL;
    size_t size = 0;
    Status status = read_whole(file, origin, &text, &size, error);
    (void)fclose(file);
    if (status == RLREACH_OK)
        status = read_config_text(config, text, size, origin.file, error);
    free(text);
    return status;
}

static Status set_from_text(Config *config, const char *name, const char *value, Pool *tree,
                            Error *error) {
    // On a command line, a list needs no brackets.
    bool bare_list = strchr(value, ',') && !strpbrk(value, "[{\"'");
    size_t size = strlen(value) + 3;
    char *text;
    ALLOCATE(text, tree, size);
    append(text, size, bare_list ? "[%s]" : "%s", value);

    const Node *root;
    Error cause;
    Status status = yaml_tree_parse(text, strlen(text), NULL, tree, &root, &cause);
    if (status != RLREACH_OK) {
        describe(error, NOWHERE, "%.80s: %.1000s", name, cause.message);
        return status;
    }
    Node entry = root ? *root : (Node){.text = ""};
    entry.key = name;
    return read_entry(config, &entry, error);
}

Status rlreach_config_set(Config *config, const char *name, const char *value, Error *error) {
    Pool tree = {0};
    Status status = set_from_text(config, name, value, &tree, error);
    pool_free(&tree);
    return status;
}
