#include "config/config.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_NAME 64

const char *rlreach_version(void) {
    return RLREACH_VERSION;
}

Config *rlreach_config_new(void) {
    Config *config = calloc(1, sizeof *config);
    if (config) {
        config->model = MODEL_COUNT;
        config->compress = true;
    }
    return config;
}

void rlreach_config_free(Config *config) {
    if (config)
        pool_free(&config->pool);
    free(config);
}

const MapInfo *config_map(const Config *config, size_t index) {
    static const Field defaults[] = {F_FEASIBLE, F_BOOST_COST, F_REQUIRED_SPEED};
    bool by_default = !config->maps_given && config->summary_count == 0;
    if (index >= (by_default ? COUNT_OF(defaults) : config->map_count))
        return NULL;
    return map_of(by_default ? defaults[index] : config->maps[index]);
}

const char *rlreach_config_map(const Config *config, size_t index, rlreach_type *type) {
    const MapInfo *map = config_map(config, index);
    if (map && type)
        *type = map->type;
    return map ? map->name : NULL;
}

Status find_input(const char *name, Origin origin, const InputInfo **input, Error *error) {
    *input = input_named(name);
    if (*input)
        return RLREACH_OK;
    Nearest nearest = {.typed = name};
    offer_inputs(&nearest);
    return REFUSE(error, origin, "unknown input `%.80s`; the nearest is `%s`", name, nearest.best);
}

// The name becomes a dataset's, so it keeps to what netCDF allows.
static Status check_new_name(const char *name, const char *kind, Origin origin, Error *error) {
    bool usable = *name && *name != '_' && *name != '-' && *name != ' ' &&
                  strlen(name) <= LONGEST_NAME && name[strlen(name) - 1] != ' ';
    for (const unsigned char *letter = (const unsigned char *)name; *letter; letter++)
        usable &= *letter >= 128 || (*letter >= '0' && *letter <= '9') || strchr("_- ", *letter) ||
                  ((*letter | 32) >= 'a' && (*letter | 32) <= 'z');
    if (!usable)
        return REFUSE(error, origin,
                      "`%.80s` cannot name a %s: use up to %d letters, digits and underscores, "
                      "starting with a letter or a digit",
                      name, kind, LONGEST_NAME);
    if (input_named(name) || same_name(name, "now"))
        return REFUSE(error, origin, "`%s` is an input, so it cannot name a %s", name, kind);
    return RLREACH_OK;
}

Status config_table(Config *config, const char *name, Origin origin, GivenTable **table,
                    Error *error) {
    for (*table = config->tables; *table < config->tables + config->table_count; ++*table)
        if (same_name((*table)->name, name))
            return RLREACH_OK;
    TRY(check_new_name(name, "table", origin, error));
    if (config->table_count == MAX_TABLES)
        return REFUSE(error, origin, "the limit is %d tables", MAX_TABLES);
    OBTAIN((*table)->name, pool_copy_text(&config->pool, name));
    config->table_count++;
    return RLREACH_OK;
}

Status config_summary(Config *config, const char *name, Origin origin, GivenSummary **summary,
                      Error *error) {
    GivenSummary *end = config->summaries + config->summary_count;
    for (*summary = config->summaries; *summary < end; ++*summary)
        if (same_name((*summary)->name, name))
            return RLREACH_OK;
    TRY(check_new_name(name, "summary", origin, error));
    if (config->summary_count == MAX_SUMMARIES)
        return REFUSE(error, origin, "the limit is %d summaries", MAX_SUMMARIES);
    OBTAIN(end->name, pool_copy_text(&config->pool, name));
    config->summary_count++;
    return RLREACH_OK;
}

Status rlreach_config_set_axis(Config *config, const char *name, const double *values, size_t count,
                               Error *error) {
    const InputInfo *input;
    TRY(find_input(name, NOWHERE, &input, error));
    TRY(check_axis_length((double)count, input->name, NOWHERE, error));
    double *list;
    ALLOCATE(list, &config->pool, count);
    memcpy(list, values, count * sizeof *list);
    config->inputs[input->field] = (GivenInput){input, NOWHERE, true, {.count = count}, list};
    return RLREACH_OK;
}

Status rlreach_config_set_table(Config *config, const char *name, size_t rows, size_t column_count,
                                const char *const headers[], const double *const columns[],
                                Error *error) {
    GivenTable *table;
    TRY(config_table(config, name, NOWHERE, &table, error));
    table->file = table->path = NULL;
    table->in_memory = true;
    table->frame = (Frame){rows, column_count, headers, columns};
    return RLREACH_OK;
}
