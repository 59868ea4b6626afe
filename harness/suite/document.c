// libyaml's own loader accepts duplicate keys and alias cycles, ignores `<<` and has no limits,
// so the tree is built here from its events.
#include "suite/document.h"

#include "suite/saved_text.h"
#include "suite/syntax.h"

typedef struct {
    size_t nodes, text_bytes;
} ExpandedSize;

typedef struct {
    Node *node;
    ExpandedSize weight;
} Anchor;

typedef struct {
    Arena *arena;
    Document *document;
    yaml_parser_t yaml;
    yaml_event_t event;
    GHashTable *anchors; // name to Anchor; only finished nodes, so that no cycle can form
    ExpandedSize weight; // of all that was read, with aliases expanded
    size_t cursor_characters, cursor_bytes;
    GError **error;
} Parser;

// libyaml counts characters. Marks come nearly in order, so a cursor makes them bytes cheaply.
static size_t offset_of(Parser *parser, yaml_mark_t mark)
{
    Slice text = parser->document->text;
    while (parser->cursor_characters < mark.index && parser->cursor_bytes < text.length) {
        parser->cursor_bytes += g_utf8_skip[(guchar)text.data[parser->cursor_bytes]];
        parser->cursor_characters++;
    }
    for (; parser->cursor_characters > mark.index; parser->cursor_characters--)
        parser->cursor_bytes = g_utf8_prev_char(text.data + parser->cursor_bytes) - text.data;
    return parser->cursor_bytes;
}

static Place here(const Parser *parser)
{
    yaml_mark_t mark = parser->event.start_mark;
    return (Place){parser->document->path, mark.line + 1, mark.column + 1};
}

static bool advance(Parser *parser)
{
    yaml_event_delete(&parser->event);
    return yaml_parser_parse(&parser->yaml, &parser->event) ||
           syntax_fail(parser->document, &parser->yaml, parser->error);
}

static bool add_weight(Parser *parser, ExpandedSize weight)
{
    parser->weight.nodes += weight.nodes;
    parser->weight.text_bytes += weight.text_bytes;
    if (parser->weight.nodes <= DOCUMENT_MAX_NODES &&
        parser->weight.text_bytes <= DOCUMENT_MAX_TEXT_BYTES)
        return true;
    return fail_at(parser->error, here(parser),
                   "with its aliases expanded, the file is past the limit of %d values or %d MB; "
                   "keep long texts in files of their own",
                   DOCUMENT_MAX_NODES, DOCUMENT_MAX_TEXT_BYTES >> 20);
}

static const Node *parse_node(Parser *parser, int depth);

static const Node *parse_alias(Parser *parser)
{
    const Anchor *anchor = g_hash_table_lookup(parser->anchors, parser->event.data.alias.anchor);
    if (!anchor)
        return no_result(fail_at(
            parser->error, here(parser),
            "this alias names no anchor that ends above it; define the anchor first, or put "
            "a text that starts with * in quotes"));
    anchor->node->aliased = true;
    return add_weight(parser, anchor->weight) ? anchor->node : NULL;
}

static bool parse_text(Parser *parser, Node *node)
{
    static const NodeStyle styles[] = {
        [YAML_SINGLE_QUOTED_SCALAR_STYLE] = STYLE_QUOTED,
        [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = STYLE_QUOTED,
        [YAML_LITERAL_SCALAR_STYLE] = STYLE_LITERAL,
        [YAML_FOLDED_SCALAR_STYLE] = STYLE_FOLDED,
    };
    const yaml_event_t *event = &parser->event;
    const char *tag = (const char *)event->data.scalar.tag;
    if (tag && !g_str_equal(tag, YAML_STR_TAG))
        return fail_at(
            parser->error, node->place,
            "a ! here starts a YAML tag, which suites do not use; put the text in quotes");
    node->kind = NODE_TEXT;
    node->style = styles[event->data.scalar.style];
    node->length = event->data.scalar.length;
    node->text = arena_text(parser->arena, (Slice){(char *)event->data.scalar.value, node->length});
    node->end = offset_of(parser, event->end_mark);
    return add_weight(parser, (ExpandedSize){0, node->length});
}

// Reads nodes into `children` until the list or map ends.
static bool parse_children(Parser *parser, Node *node, GPtrArray *children, int depth)
{
    if (depth >= DOCUMENT_MAX_DEPTH)
        return fail_at(
            parser->error, node->place,
            "this is nested past the limit of %d levels; if it is text, put it in quotes",
            DOCUMENT_MAX_DEPTH);
    while (advance(parser)) {
        yaml_event_type_t type = parser->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT) {
            // An indented list or map ends with its last item, not with the comments after it.
            bool is_flow = node->style == STYLE_FLOW;
            node->end = is_flow ? offset_of(parser, parser->event.end_mark) : node->inner_end;
            return true;
        }
        const Node *child = parse_node(parser, depth + 1);
        if (!child)
            break;
        g_ptr_array_add(children, (void *)child);
        bool is_alias = type == YAML_ALIAS_EVENT;
        node->inner_end = is_alias ? offset_of(parser, parser->event.end_mark) : child->end;
    }
    return false;
}

static bool parse_list(Parser *parser, Node *node, int depth)
{
    node->kind = NODE_LIST;
    if (parser->event.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE)
        node->style = STYLE_FLOW;
    GPtrArray *items = arena_array(parser->arena);
    if (!parse_children(parser, node, items, depth))
        return false;
    node->count = items->len;
    node->items = (const Node **)items->pdata;
    return true;
}

typedef struct {
    GHashTable *seen; // text to key
    GPtrArray *keys, *values;
} Entries;

static bool merge(Parser *parser, Entries *entries, const Node *source, Place place)
{
    size_t count = source->kind == NODE_LIST ? source->count : 1;
    for (size_t i = 0; i < count; i++) {
        const Node *map = source->kind == NODE_LIST ? source->items[i] : source;
        if (map->kind != NODE_MAP)
            return fail_at(parser->error, place,
                           "`<<` merges keys, and this has none; write `<<: *anchor`");
        for (size_t k = 0; k < map->count; k++) {
            if (g_hash_table_insert(entries->seen, map->keys[k]->text, (void *)map->keys[k])) {
                g_ptr_array_add(entries->keys, (void *)map->keys[k]);
                g_ptr_array_add(entries->values, (void *)map->items[k]);
            }
        }
    }
    return true;
}

// `children` holds keys and values in turn.
static bool collect_entries(Parser *parser, Entries *entries, const GPtrArray *children)
{
    const Node *merge_key = NULL, *merged = NULL;
    for (guint i = 0; i + 1 < children->len; i += 2) {
        Node *key = children->pdata[i];
        if (key->kind != NODE_TEXT || strlen(key->text) != key->length)
            return fail_at(parser->error, key->place,
                           "a key must be a plain word; put a text that starts with { in quotes");
        const Node *earlier = g_hash_table_lookup(entries->seen, key->text);
        if (earlier)
            return fail_at(parser->error, key->place,
                           "duplicate key, first given on line %zu; remove one, or start a new "
                           "item with a dash",
                           earlier->place.line);
        g_hash_table_insert(entries->seen, key->text, key);
        if (key->style == STYLE_PLAIN && g_str_equal(key->text, "<<")) {
            merge_key = key;
            merged = children->pdata[i + 1];
        } else {
            g_ptr_array_add(entries->keys, key);
            g_ptr_array_add(entries->values, children->pdata[i + 1]);
        }
    }
    return !merged || merge(parser, entries, merged, merge_key->place);
}

static bool parse_map(Parser *parser, Node *node, int depth)
{
    node->kind = NODE_MAP;
    if (parser->event.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE)
        node->style = STYLE_FLOW;
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    if (!parse_children(parser, node, children, depth))
        return false;

    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *keys = arena_array(parser->arena), *values = arena_array(parser->arena);
    if (!collect_entries(parser, &(Entries){seen, keys, values}, children))
        return false;
    node->count = keys->len;
    node->keys = (const Node **)keys->pdata;
    node->items = (const Node **)values->pdata;
    return true;
}

static const char *anchor_of(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return (const char *)event->data.sequence_start.anchor;
    return (const char *)event->data.mapping_start.anchor;
}

// Reads the node that starts with the current event, and stops on its last.
static const Node *parse_node(Parser *parser, int depth)
{
    yaml_event_type_t type = parser->event.type;
    if (type == YAML_ALIAS_EVENT)
        return parse_alias(parser);

    Node *node = ARENA_NEW(parser->arena, Node);
    node->place = here(parser);
    node->start = node->end = offset_of(parser, parser->event.start_mark);
    g_autofree char *anchor_name = g_strdup(anchor_of(&parser->event));
    ExpandedSize before = parser->weight;
    bool parsed = add_weight(parser, (ExpandedSize){1, 0}) &&
                  (type == YAML_SCALAR_EVENT           ? parse_text(parser, node)
                   : type == YAML_SEQUENCE_START_EVENT ? parse_list(parser, node, depth)
                                                       : parse_map(parser, node, depth));
    if (parsed && anchor_name) {
        Anchor *anchor = g_new(Anchor, 1);
        *anchor = (Anchor){
            node,
            {parser->weight.nodes - before.nodes, parser->weight.text_bytes - before.text_bytes}};
        g_hash_table_insert(parser->anchors, g_steal_pointer(&anchor_name), anchor);
        node->anchored = true;
    }
    return parsed ? node : NULL;
}

static bool parse_stream(Parser *parser)
{
    while (advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT)
            return true;
        if (parser->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Place start = here(parser);
        const Node *root = advance(parser) ? parse_node(parser, 0) : NULL;
        if (!root)
            break;
        if (node_is_blank(root))
            continue;
        if (parser->document->root)
            return fail_at(parser->error, start,
                           "a second YAML document starts here; remove the `---`, or indent it if "
                           "it belongs to a text");
        parser->document->root = root;
    }
    return false;
}

const Document *document_parse(Arena *arena, const char *path, GBytes *saved, GError **error)
{
    Document *document = ARENA_NEW(arena, Document);
    document->path = arena_copy(arena, path);
    document->saved = arena_keep_bytes(arena, g_bytes_ref(saved));
    if (!saved_text_open(path, slice_of_bytes(saved), &document->text, error))
        return NULL;
    Slice text = document->text;
    const char *invalid;
    if (!g_utf8_validate_len(text.data, text.length, &invalid))
        return no_result(fail_at(error, place_of_offset(path, text, invalid - text.data),
                                 "this is not UTF-8 text; save the file as UTF-8"));

    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Parser parser = {.arena = arena, .document = document, .anchors = anchors, .error = error};
    yaml_parser_initialize(&parser.yaml);
    yaml_parser_set_encoding(&parser.yaml, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser.yaml, (const unsigned char *)text.data, text.length);
    bool parsed = parse_stream(&parser);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.yaml);
    return parsed ? document : NULL;
}

static bool find_key(const Node *map, const char *key, size_t *index)
{
    for (*index = 0; map && map->kind == NODE_MAP && *index < map->count; ++*index)
        if (g_str_equal(map->keys[*index]->text, key))
            return true;
    return false;
}

const Node *node_get(const Node *map, const char *key)
{
    size_t index;
    return find_key(map, key, &index) ? map->items[index] : NULL;
}

const Node *node_key(const Node *map, const char *key)
{
    size_t index;
    return find_key(map, key, &index) ? map->keys[index] : NULL;
}

bool node_is_blank(const Node *node)
{
    return node->kind == NODE_TEXT && node->style == STYLE_PLAIN && node->length == 0;
}
