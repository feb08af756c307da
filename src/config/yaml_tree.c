#include "config/yaml_tree.h"

#include <string.h>
#include <yaml.h>

#include "base/text.h"

#define MAX_DEPTH 16
#define MAX_KEYS 256
#define MAX_ANCHORS 256
#define MAX_NODES 20000000

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text, *file;
    Pool *pool;
    size_t size, node_count, anchor_count;
    struct {
        const char *name;
        const Node *node;
    } anchors[MAX_ANCHORS];
} Reader;

static Origin here(const Reader *reader) {
    return (Origin){reader->file, reader->event.start_mark.line + 1};
}

// libyaml says only what it expected to find. The cause is often one of these characters, on the
// line that it names or the one before.
static const char *likely_cause(const Reader *reader, size_t problem_line) {
    static const char *const causes[][2] = {
        {NO_BREAK_SPACE, "; it has a no-break space, so type the spaces again"},
        {"\t", "; YAML does not allow a tab there, so use spaces"},
        {"//", "; a comment starts with #"},
        {"```", "; remove the ``` lines"},
    };
    size_t line = 1;
    for (size_t i = 0; i < reader->size && line <= problem_line; line += reader->text[i++] == '\n')
        for (size_t k = 0; k < COUNT_OF(causes) && line + 1 >= problem_line; k++)
            if (i + strlen(causes[k][0]) <= reader->size &&
                memcmp(reader->text + i, causes[k][0], strlen(causes[k][0])) == 0)
                return causes[k][1];
    return "";
}

static Status explain_failure(const Reader *reader, Error *error) {
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return OUT_OF_MEMORY(error);
    Origin origin = {reader->file, parser->problem_mark.line + 1};
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset; i++)
            origin.line += reader->text[i] == '\n';
        return REFUSE(error, origin, "%s; save the config as UTF-8 text", parser->problem);
    }
    char context[128] = "";
    if (parser->context)
        APPEND(context, " %s from line %zu", parser->context, parser->context_mark.line + 1);
    return REFUSE(error, origin, "not valid YAML: %s%s%s", parser->problem, context,
                  likely_cause(reader, origin.line));
}

static Status advance(Reader *reader, Error *error) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) ? RLREACH_OK
                                                              : explain_failure(reader, error);
}

static Status read_text(Reader *reader, Node *node, Error *error) {
    static const char *const nulls[] = {"~", "null", NULL};
    const char *text = (const char *)reader->event.data.scalar.value;
    if (strlen(text) != reader->event.data.scalar.length)
        return REFUSE(error, node->origin, "a value holds a NUL character");
    if (reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
        index_of_name(text, nulls) >= 0)
        return RLREACH_OK;
    size_t size = strlen(text);
    trim_spaces(&text, &size);
    char *copy;
    ALLOCATE(copy, reader->pool, size + 1);
    append(copy, size + 1, "%.*s", (int)size, text);
    node->text = copy;
    return RLREACH_OK;
}

// An alias shares its anchor's children, so that no text can grow into a far larger tree.
static Status read_alias(const Reader *reader, Node *node, Error *error) {
    const char *name = (const char *)reader->event.data.alias.anchor;
    for (size_t i = reader->anchor_count; i-- > 0;)
        if (strcmp(reader->anchors[i].name, name) == 0) {
            const Node *original = reader->anchors[i].node;
            *node = (Node){original->kind,  node->origin,    NULL, original->text,
                           original->count, original->first, NULL};
            return RLREACH_OK;
        }
    return REFUSE(error, node->origin, "no anchor `&%.80s` ends before this alias", name);
}

static const char *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    return (const char *)(event->type == YAML_MAPPING_START_EVENT
                              ? event->data.mapping_start.anchor
                              : event->data.sequence_start.anchor);
}

static Status check_key(const Node *map, const Node *key, Error *error) {
    if (key->kind != NODE_TEXT)
        return REFUSE(error, key->origin, "a key must be a plain name");
    if (map->count == MAX_KEYS)
        return REFUSE(error, key->origin, "the limit is %d keys in one place", MAX_KEYS);
    for (const Node *earlier = map->first; earlier; earlier = earlier->next)
        if (same_name(earlier->key, key->text))
            return REFUSE(error, key->origin, "`%.80s` is given twice, here and on line %zu",
                          key->text, earlier->origin.line);
    return RLREACH_OK;
}

static Status read_node(Reader *reader, int depth, Node **made, Error *error);

static Status read_children(Reader *reader, int depth, Node *parent, Error *error) {
    const Node **link = &parent->first;
    for (;; parent->count++) {
        TRY(advance(reader, error));
        if (reader->event.type == YAML_SEQUENCE_END_EVENT ||
            reader->event.type == YAML_MAPPING_END_EVENT)
            return RLREACH_OK;
        Node *child;
        TRY(read_node(reader, depth, &child, error));
        if (parent->kind == NODE_MAP) {
            const Node *key = child;
            TRY(check_key(parent, key, error));
            TRY(advance(reader, error));
            TRY(read_node(reader, depth, &child, error));
            child->key = key->text;
            child->origin = key->origin;
        }
        *link = child;
        link = &child->next;
    }
}

static Status read_node(Reader *reader, int depth, Node **made, Error *error) {
    if (depth > MAX_DEPTH)
        return REFUSE(error, here(reader), "nesting is deeper than the limit of %d", MAX_DEPTH);
    if (++reader->node_count > MAX_NODES)
        return REFUSE(error, here(reader), "the limit is %d values in a config", MAX_NODES);
    Node *node;
    ALLOCATE(node, reader->pool, 1);
    *node = (Node){.origin = here(reader), .text = ""};
    *made = node;
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader, node, error);

    const char *anchor = anchor_of(&reader->event);
    if (anchor)
        OBTAIN(anchor, pool_copy_text(reader->pool, anchor));
    if (reader->event.type == YAML_SCALAR_EVENT) {
        TRY(read_text(reader, node, error));
    } else {
        node->kind = reader->event.type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
        TRY(read_children(reader, depth + 1, node, error));
    }
    if (!anchor)
        return RLREACH_OK;
    if (reader->anchor_count == MAX_ANCHORS)
        return REFUSE(error, node->origin, "the limit is %d anchors", MAX_ANCHORS);
    reader->anchors[reader->anchor_count].name = anchor;
    reader->anchors[reader->anchor_count++].node = node;
    return RLREACH_OK;
}

static Status read_stream(Reader *reader, const Node **root, Error *error) {
    while (reader->event.type != YAML_STREAM_END_EVENT) {
        TRY(advance(reader, error));
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Node *document;
        TRY(advance(reader, error));
        TRY(read_node(reader, 0, &document, error));
        if (document->kind == NODE_TEXT && !*document->text)
            continue;
        if (*root)
            return REFUSE(error, document->origin, "a second YAML document starts here");
        *root = document;
    }
    return RLREACH_OK;
}

Status yaml_tree_parse(const char *text, size_t size, const char *file, Pool *pool,
                       const Node **root, Error *error) {
    Reader reader = {.text = text, .size = size, .file = file, .pool = pool};
    if (!yaml_parser_initialize(&reader.parser))
        return OUT_OF_MEMORY(error);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, size);
    *root = NULL;
    Status status = read_stream(&reader, root, error);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return status;
}
