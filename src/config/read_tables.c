#include "config/read_tables.h"

#include <math.h>
#include <string.h>

#include "base/number.h"
#include "base/system.h"
#include "config/read_values.h"

static Status read_path(Config *config, const Node *node, GivenTable *table, Error *error) {
    if (!*node->text)
        return REFUSE(error, node->origin, "`%.80s` needs the path of a CSV file", node->key);
    const char *config_path = node->origin.file;
    int folder = config_path && is_relative(node->text) ? (int)folder_length(config_path) : 0;
    size_t size = (size_t)folder + strlen(node->text) + 1;
    char *path;
    ALLOCATE(path, &config->pool, size);
    append(path, size, "%.*s%s", folder, folder ? config_path : "", node->text);
    table->path = path;
    table->file = path + folder;
    return RLREACH_OK;
}

Status choose_column(Config *config, const char *column, Origin origin, ColumnChoice *choice,
                     Error *error) {
    const char *name = choice->input->name;
    double number;
    if (!*column)
        return REFUSE(error, origin, "%s needs a column's name or its number", name);
    if (!parse_plain_number(column, &number))
        OBTAIN(choice->header, pool_copy_text(&config->pool, column));
    else if (number >= 1 && number <= 1e9 && number == floor(number))
        choice->number = (size_t)number;
    else
        return REFUSE(error, origin, "%s is column %.80s, but columns count from 1", name, column);
    return RLREACH_OK;
}

static Status read_column(Config *config, const Node *node, ColumnChoice *choice, Error *error) {
    TRY(find_input(node->key, node->origin, &choice->input, error));
    const char *name = choice->input->name;
    const Node *found[2] = {node, NULL};
    if (node->kind == NODE_MAP)
        TRY(read_keys(node, name, (const char *const[]){"column", "scale", NULL}, found, error));
    choice->scale = 1;
    choice->scale_given = found[1] != NULL;
    if (found[1])
        TRY(read_number(found[1], "scale", &choice->scale, error));
    if (choice->scale == 0)
        return REFUSE(error, node->origin, "the scale of %s is zero", name);

    const char *column = found[0] ? found[0]->text : name;
    return choose_column(config, column, node->origin, choice, error);
}

static Status read_columns(Config *config, const Node *node, GivenTable *table, Error *error) {
    if (node->kind != NODE_MAP || node->count == 0)
        return REFUSE(error, node->origin,
                      "`columns` pairs inputs with columns, as in {T: seconds, target_x: 2}");
    ALLOCATE(table->choices, &config->pool, node->count);
    for (const Node *entry = node->first; entry; entry = entry->next) {
        ColumnChoice *choice = &table->choices[table->choice_count++];
        TRY(read_column(config, entry, choice, error));
        for (const ColumnChoice *earlier = table->choices; earlier < choice; earlier++)
            if (earlier->input->field == choice->input->field)
                return REFUSE(error, entry->origin, "%s is given twice, also as %s",
                              choice->input->name, earlier->input->name);
    }
    return RLREACH_OK;
}

static Status read_table(Config *config, const Node *node, Error *error) {
    const Node *found[2] = {node, NULL};
    if (node->kind == NODE_MAP)
        TRY(read_keys(node, node->key, (const char *const[]){"file", "columns", NULL}, found,
                      error));
    GivenTable table = {.origin = node->origin}, *entry;
    if (found[0])
        TRY(read_path(config, found[0], &table, error));
    if (found[1])
        TRY(read_columns(config, found[1], &table, error));
    TRY(config_table(config, node->key, node->origin, &entry, error));
    table.name = entry->name;
    *entry = table;
    return RLREACH_OK;
}

Status read_tables(Config *config, const Node *node, Error *error) {
    if (node->kind == NODE_LIST || *node->text)
        return REFUSE(error, node->origin, "`tables` gives each a name, as in `state: states.csv`");
    for (const Node *entry = node->first; entry; entry = entry->next)
        TRY(read_table(config, entry, error));
    return RLREACH_OK;
}
