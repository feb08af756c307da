#include "plan/stored_config.h"

#include <string.h>
#include <yaml.h>

#include "base/number.h"
#include "plan/aim.h"

#define MOST_VALUES_LISTED 10000 // a longer list is left to its coordinate

// After a failure the calls do nothing, so only the end is checked.
typedef struct {
    yaml_emitter_t emitter;
    yaml_event_t event;
    bool ok;
    Pool *pool;
    char *text;
    size_t size;
} Writer;

#define EMIT(writer, kind, ...)                                                                    \
    ((writer)->ok = (writer)->ok && yaml_##kind##_event_initialize(__VA_ARGS__) &&                 \
                    yaml_emitter_emit(&(writer)->emitter, &(writer)->event))

static int take_output(void *context, unsigned char *bytes, size_t size) {
    Writer *writer = context;
    char *text = pool_resize(writer->pool, writer->text, writer->size + size + 1);
    if (!text)
        return 0;
    memcpy(text + writer->size, bytes, size);
    writer->size += size;
    text[writer->size] = '\0';
    writer->text = text;
    return 1;
}

static void styled(Writer *writer, const char *text, yaml_scalar_style_t style) {
    EMIT(writer, scalar, &writer->event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1, style);
}

static void plain(Writer *writer, const char *text) {
    styled(writer, text, YAML_PLAIN_SCALAR_STYLE);
}

// The user's own text must not come back as a number or a truth value.
static void quoted(Writer *writer, const char *text) {
    styled(writer, text, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static void number(Writer *writer, double value) {
    plain(writer, format_number(value).text);
}

static void plain_entry(Writer *writer, const char *key, const char *value) {
    plain(writer, key);
    plain(writer, value);
}

static void number_entry(Writer *writer, const char *key, double value) {
    plain_entry(writer, key, format_number(value).text);
}

static void open_map(Writer *writer, yaml_mapping_style_t style) {
    EMIT(writer, mapping_start, &writer->event, NULL, NULL, 1, style);
}

static void close_map(Writer *writer) {
    EMIT(writer, mapping_end, &writer->event);
}

static void open_list(Writer *writer, const char *key) {
    plain(writer, key);
    EMIT(writer, sequence_start, &writer->event, NULL, NULL, 1, YAML_FLOW_SEQUENCE_STYLE);
}

static void close_list(Writer *writer) {
    EMIT(writer, sequence_end, &writer->event);
}

static void numbers_entry(Writer *writer, const char *key, const double *values, size_t count) {
    open_list(writer, key);
    for (size_t i = 0; i < count; i++)
        number(writer, values[i]);
    close_list(writer);
}

static void put_aim(Writer *writer, const void *subject) {
    const Problem *problem = subject;
    const Config *config = problem->config;
    if (config->aim != AIM_POSTS) {
        plain(writer, aim_names[aim_in_force(config, problem->settings.has_ball)]);
        return;
    }
    open_map(writer, YAML_FLOW_MAPPING_STYLE);
    numbers_entry(writer, "left", config->posts[0], 3);
    numbers_entry(writer, "right", config->posts[1], 3);
    close_map(writer);
}

static void put_axis(Writer *writer, const GivenInput *given) {
    const Range *range = &given->range;
    if (given->list && range->count > MOST_VALUES_LISTED) {
        plain_entry(writer, given->info->name, "see the coordinate");
    } else if (given->list) {
        numbers_entry(writer, given->info->name, given->list, range->count);
    } else {
        plain(writer, given->info->name);
        open_map(writer, YAML_FLOW_MAPPING_STYLE);
        number_entry(writer, "from", range->from);
        number_entry(writer, "to", range->to);
        number_entry(writer, range->step != 0 ? "step" : "count",
                     range->step != 0 ? range->step : (double)range->count);
        close_map(writer);
    }
}

static void put_inputs(Writer *writer, const Problem *problem) {
    for (int field = FIRST_INPUT; field < FIRST_MAP; field++) {
        const Source *source = &problem->inputs[field];
        // Giving either of these, even as 0, can add the axis of `boost` to a map.
        if (!source->given && (field == F_DELAY || field == F_BOOST_TIME))
            continue;
        if (problem->config->inputs[field].is_axis)
            put_axis(writer, &problem->config->inputs[field]);
        else if (source->info && source->column.axis == NO_AXIS)
            number_entry(writer, source->info->name, *source->column.values);
        else if (field == F_T_B && !source->given)
            plain_entry(writer, "t_b", "auto");
    }
}

static void put_choice(Writer *writer, const ColumnChoice *choice) {
    plain(writer, choice->input->name);
    open_map(writer, YAML_FLOW_MAPPING_STYLE);
    plain(writer, "column");
    if (choice->header)
        quoted(writer, choice->header);
    else
        number(writer, (double)choice->number);
    number_entry(writer, "scale", choice->scale);
    close_map(writer);
}

static void put_table(Writer *writer, const GivenTable *table) {
    quoted(writer, table->name);
    open_map(writer, YAML_BLOCK_MAPPING_STYLE);
    if (table->file) {
        plain(writer, "file");
        quoted(writer, table->file);
    }
    if (table->choice_count) {
        plain(writer, "columns");
        open_map(writer, YAML_BLOCK_MAPPING_STYLE);
        for (size_t i = 0; i < table->choice_count; i++)
            put_choice(writer, &table->choices[i]);
        close_map(writer);
    }
    close_map(writer);
}

static void put_summary(Writer *writer, const GivenSummary *summary) {
    quoted(writer, summary->name);
    open_map(writer, YAML_FLOW_MAPPING_STYLE);
    plain(writer, fold_names[summary->fold]);
    (summary->value.field ? plain : quoted)(writer, summary->value.name);
    if (summary->key.name)
        plain_entry(writer, summary->at_max ? "at_max" : "at_min", summary->key.name);
    if (summary->where)
        plain_entry(writer, "where", map_of(summary->where)->name);
    open_list(writer, "over");
    for (size_t i = 0; i < summary->over_count; i++)
        (input_named(summary->over[i]) ? plain : quoted)(writer, summary->over[i]);
    close_list(writer);
    close_map(writer);
}

static void put_config(Writer *writer, const void *subject) {
    const Problem *problem = subject;
    const Config *config = problem->config;
    open_map(writer, YAML_BLOCK_MAPPING_STYLE);
    plain_entry(writer, "model", model_names[config->model]);
    plain(writer, "aim");
    put_aim(writer, problem);
    plain_entry(writer, "arena", arena_names[config->arena]);
    plain_entry(writer, "body", body_names[config->body]);
    plain_entry(writer, "pilot", pilot_names[config->pilot]);
    open_list(writer, "moves");
    for (int move = 0; move < MOVE_COUNT; move++)
        if (!(config->barred_moves >> move & 1))
            plain(writer, move_names[move]);
    close_list(writer);
    number_entry(writer, "now", config->now);
    plain_entry(writer, "compression", config->compress ? "deflate" : "none");
    put_inputs(writer, problem);
    plain(writer, "tables");
    open_map(writer, YAML_BLOCK_MAPPING_STYLE);
    for (size_t i = 0; i < config->table_count; i++)
        put_table(writer, &config->tables[i]);
    close_map(writer);
    open_list(writer, "maps");
    for (size_t i = 0; rlreach_config_map(config, i, NULL); i++)
        plain(writer, rlreach_config_map(config, i, NULL));
    close_list(writer);
    plain(writer, "summaries");
    open_map(writer, YAML_BLOCK_MAPPING_STYLE);
    for (size_t i = 0; i < config->summary_count; i++)
        put_summary(writer, &config->summaries[i]);
    close_map(writer);
    close_map(writer);
}

static Status write_document(void (*put)(Writer *, const void *), const void *subject, Pool *pool,
                             char **text, Error *error) {
    Writer writer = {.ok = true, .pool = pool};
    ALLOCATE(writer.text, pool, 1);
    if (!yaml_emitter_initialize(&writer.emitter))
        return OUT_OF_MEMORY(error);
    yaml_emitter_set_output(&writer.emitter, take_output, &writer);
    yaml_emitter_set_unicode(&writer.emitter, 1);
    yaml_emitter_set_width(&writer.emitter, -1);
    EMIT(&writer, stream_start, &writer.event, YAML_UTF8_ENCODING);
    EMIT(&writer, document_start, &writer.event, NULL, NULL, NULL, 1);
    put(&writer, subject);
    EMIT(&writer, document_end, &writer.event, 1);
    EMIT(&writer, stream_end, &writer.event);
    yaml_emitter_delete(&writer.emitter);
    *text = writer.text;
    return writer.ok ? RLREACH_OK : FAIL(error, "out of memory, or a name that is not UTF-8");
}

Status write_config(Problem *problem, const char **text, Error *error) {
    return write_document(put_config, problem, &problem->pool, (char **)text, error);
}

Status write_aim(Problem *problem, const char **text, Error *error) {
    char *line;
    TRY(write_document(put_aim, problem, &problem->pool, &line, error));
    line[strcspn(line, "\n")] = '\0';
    *text = line;
    return RLREACH_OK;
}
