#include "author/draft.h"

enum {
    INDENT = 2
};

typedef struct {
    size_t start, end; // what it replaces
    char *text;        // with LF for line ends
} Splice;

struct Draft {
    const Node *root;
    Slice mark, text; // the file is a byte order mark, if any, and then text
    GArray *splices;
    bool last_line_ended;
};

static void splice_clear(void *splice)
{
    g_free(((Splice *)splice)->text);
}

Draft *draft_new(const Document *document)
{
    Draft *draft = g_new0(Draft, 1);
    draft->root = document ? document->root : NULL;
    draft->text = document ? document->text : slice_of_string("");
    draft->mark = slice_of_bytes(document ? document->saved : NULL);
    draft->mark.length -= draft->text.length;
    draft->splices = g_array_new(FALSE, FALSE, sizeof(Splice));
    g_array_set_clear_func(draft->splices, splice_clear);
    draft->last_line_ended =
        draft->text.length == 0 || draft->text.data[draft->text.length - 1] == '\n';
    return draft;
}

void draft_free(Draft *draft)
{
    g_array_unref(draft->splices);
    g_free(draft);
}

static void splice(Draft *draft, size_t start, size_t end, const char *text)
{
    Splice edit = {start, end, g_strdup(text)};
    g_array_append_val(draft->splices, edit);
}

// The byte at `offset`, or NUL past the end.
static char byte_at(const Draft *draft, size_t offset)
{
    return *(offset < draft->text.length ? draft->text.data + offset : "");
}

static size_t skip(const Draft *draft, size_t offset, const char *bytes)
{
    while (offset < draft->text.length && strchr(bytes, draft->text.data[offset]))
        offset++;
    return offset;
}

static size_t skip_back(const Draft *draft, size_t offset, const char *bytes)
{
    while (offset > 0 && strchr(bytes, draft->text.data[offset - 1]))
        offset--;
    return offset;
}

static size_t line_start(const Draft *draft, size_t offset)
{
    const char *newline = memrchr(draft->text.data, '\n', offset);
    return newline ? (size_t)(newline + 1 - draft->text.data) : 0;
}

static size_t next_line(const Draft *draft, size_t offset)
{
    const char *newline = memchr(draft->text.data + offset, '\n', draft->text.length - offset);
    return newline ? (size_t)(newline + 1 - draft->text.data) : draft->text.length;
}

// The text beneath a | or > with which `node` ends, or NULL.
static const Node *final_block(const Node *node)
{
    if (node->kind == NODE_TEXT)
        return node->style == STYLE_LITERAL || node->style == STYLE_FOLDED ? node : NULL;
    for (size_t i = 0; i < node->count; i++)
        if (node->items[i]->end == node->end)
            return final_block(node->items[i]);
    return NULL;
}

// Whether blank lines after `node` are part of its last text, as beneath |+.
static bool keeps_blank_lines(const Draft *draft, const Node *node)
{
    const Node *block = final_block(node);
    size_t header = block ? skip(draft, block->start, "|>123456789") : 0;
    return block && byte_at(draft, header) == '+';
}

// The start of the line after `node`, and after any comments indented further than `indent`.
static size_t line_after(const Draft *draft, const Node *node, size_t indent)
{
    size_t offset = node->end;
    if (!final_block(node))
        offset = next_line(draft, offset);
    else if (!keeps_blank_lines(draft, node))
        offset = next_line(draft, skip_back(draft, offset, "\r\n"));
    for (size_t first; byte_at(draft, first = skip(draft, offset, " ")) == '#';) {
        if (first - offset <= indent)
            break;
        offset = next_line(draft, first);
    }
    return offset;
}

// A line end after a last line that had none would become part of a | text, unless that is |-.
static void end_last_line(Draft *draft)
{
    const Node *block = draft->root ? final_block(draft->root) : NULL;
    if (block && block->end == draft->text.length && !g_str_has_suffix(block->text, "\n")) {
        size_t chomping = skip(draft, block->start, "|>123456789");
        splice(draft, chomping, skip(draft, chomping, "+-"), "-");
    }
    splice(draft, draft->text.length, draft->text.length, "\n");
    draft->last_line_ended = true;
}

static void insert_lines(Draft *draft, size_t offset, const char *lines)
{
    if (offset == draft->text.length && !draft->last_line_ended)
        end_last_line(draft);
    splice(draft, offset, offset, lines);
}

static void insert_into_flow(Draft *draft, const Node *collection, const char *item)
{
    size_t offset = collection->count > 0 ? collection->inner_end : collection->end - 1;
    g_autofree char *text = g_strconcat(collection->count > 0 ? ", " : "", item, NULL);
    splice(draft, offset, offset, text);
}

static size_t indent_of(const Node *map)
{
    return map && map->count > 0 ? map->keys[0]->place.column - 1 : 0;
}

void draft_add_entry(Draft *draft, const Node *map, const char *entry)
{
    if (map && map->style == STYLE_FLOW) {
        insert_into_flow(draft, map, entry);
        return;
    }
    size_t indent = indent_of(map);
    g_autofree char *line = g_strdup_printf("%*s%s\n", (int)indent, "", entry);
    insert_lines(draft, map ? line_after(draft, map, indent) : draft->text.length, line);
}

void draft_add_setting(Draft *draft, const char *entry)
{
    const Node *cases = node_key(draft->root, "cases");
    if (!cases || draft->root->style == STYLE_FLOW) {
        draft_add_entry(draft, draft->root, entry);
        return;
    }
    // Right after the setting before `cases`, since the comments in between belong to `cases`.
    size_t offset = line_start(draft, cases->start), indent = indent_of(draft->root);
    for (size_t i = 1; i < draft->root->count; i++)
        if (draft->root->keys[i] == cases &&
            draft->root->items[i - 1]->start > draft->root->keys[i - 1]->start)
            offset = line_after(draft, draft->root->items[i - 1], indent);
    g_autofree char *line = g_strdup_printf("%*s%s\n", (int)indent, "", entry);
    insert_lines(draft, offset, line);
}

bool draft_owns_entry(const Node *map, const char *key)
{
    return !map->aliased && !node_get(map, key)->aliased && node_key(map, key)->start >= map->start;
}

void draft_replace_entry(Draft *draft, const Node *map, const char *key, const char *entry)
{
    size_t end = skip_back(draft, node_get(map, key)->end, " \r\n");
    splice(draft, node_key(map, key)->start, end, entry);
}

typedef struct {
    size_t dash, keys; // their indentation
    bool spaced;       // a blank line comes before each case
} Layout;

static Layout layout_of(const Draft *draft, const Node *list)
{
    size_t line = line_start(draft, list->start), dash;
    while (byte_at(draft, dash = skip(draft, line, " ")) != '-' && line < list->end)
        line = next_line(draft, line);
    size_t first_key = skip(draft, dash + 1, " ");
    Layout layout = {dash - line, MAX(first_key, dash + INDENT) - line, false};

    size_t last = line_start(draft, list->items[list->count - 1]->start);
    layout.spaced = list->count > 1 && last > 0 && !keeps_blank_lines(draft, list) &&
                    skip(draft, line_start(draft, last - 1), " \r\n") >= last;
    return layout;
}

static char *block_cases(const GPtrArray *cases, Layout layout)
{
    GString *text = g_string_new(NULL);
    FOR_EACH (char **, entries, cases) {
        g_string_append_printf(text, "%s%*s%-*s%s\n", layout.spaced ? "\n" : "", (int)layout.dash,
                               "", (int)(layout.keys - layout.dash), "-", entries[0]);
        while (*++entries)
            g_string_append_printf(text, "%*s%s\n", (int)layout.keys, "", *entries);
    }
    return g_string_free(text, FALSE);
}

static char *flow_cases(const GPtrArray *cases)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < cases->len; i++) {
        g_autofree char *entries = g_strjoinv(", ", cases->pdata[i]);
        g_string_append_printf(text, "%s{%s}", i > 0 ? ", " : "", entries);
    }
    return g_string_free(text, FALSE);
}

static void append_in_flow(Draft *draft, const Node *list, const GPtrArray *cases)
{
    g_autofree char *items = flow_cases(cases);
    g_autofree char *entry = g_strdup_printf("cases: [%s]", items);
    if (!list)
        draft_add_entry(draft, draft->root, entry);
    else if (list->kind == NODE_LIST)
        insert_into_flow(draft, list, items);
    else
        draft_replace_entry(draft, draft->root, "cases", entry);
}

void draft_append_cases(Draft *draft, const GPtrArray *cases)
{
    const Node *list = node_get(draft->root, "cases");
    bool has_items = list && list->count > 0;
    const Node *holder = has_items ? list : draft->root;
    if (holder && holder->style == STYLE_FLOW) {
        append_in_flow(draft, list, cases);
        return;
    }
    size_t dash = indent_of(draft->root) + INDENT;
    Layout layout = has_items ? layout_of(draft, list) : (Layout){dash, dash + INDENT, false};
    g_autofree char *lines = block_cases(cases, layout);
    if (!list)
        draft_add_entry(draft, draft->root, "cases:");
    else if (list->style == STYLE_FLOW)
        splice(draft, skip_back(draft, list->start, " "), list->end, "");

    size_t offset = list          ? line_after(draft, list, has_items ? layout.dash : G_MAXSIZE)
                    : draft->root ? line_after(draft, draft->root, indent_of(draft->root))
                                  : draft->text.length;
    insert_lines(draft, offset, lines);
}

static int compare_starts(const void *a, const void *b)
{
    size_t first = ((const Splice *)a)->start, second = ((const Splice *)b)->start;
    return (first > second) - (first < second);
}

GBytes *draft_finish(Draft *draft)
{
    if (draft->splices->len == 0)
        return NULL;
    size_t second_line = next_line(draft, 0);
    bool crlf = second_line >= 2 && byte_at(draft, second_line - 2) == '\r';

    // The sort is stable, so what is put in one place stays in the order of its making.
    g_array_sort(draft->splices, compare_starts);
    GString *file = g_string_new_len(draft->mark.data, (gssize)draft->mark.length);
    size_t copied = 0;
    for (guint i = 0; i < draft->splices->len; i++) {
        const Splice *edit = &g_array_index(draft->splices, Splice, i);
        if (edit->start > copied)
            g_string_append_len(file, draft->text.data + copied, (gssize)(edit->start - copied));
        for (const char *at = edit->text; *at; at++)
            g_string_append_c(*at == '\n' && crlf ? g_string_append_c(file, '\r') : file, *at);
        copied = MAX(copied, edit->end);
    }
    g_string_append_len(file, draft->text.data + copied, (gssize)(draft->text.length - copied));
    return g_string_free_to_bytes(file);
}

// Whether two nodes hold the same, but for those of their own keys that start with one of `except`.
static bool same_nodes(const Node *a, const Node *b, const char *const *except)
{
    if (!b || a->kind != b->kind || (!except && a->count != b->count))
        return false;
    if (a->kind == NODE_TEXT)
        return slice_equal((Slice){a->text, a->length}, (Slice){b->text, b->length});
    for (size_t i = 0; i < a->count; i++) {
        const char *key = a->kind == NODE_MAP ? a->keys[i]->text : NULL;
        bool is_excepted = false;
        for (size_t j = 0; except && key && except[j]; j++)
            is_excepted |= g_str_has_prefix(key, except[j]);
        if (!is_excepted && !same_nodes(a->items[i], key ? node_get(b, key) : b->items[i], NULL))
            return false;
    }
    return true;
}

bool draft_kept_the_rest(const Suite *before, const Suite *after, GHashTable *edited)
{
    const Node *top = before->document->root;
    for (size_t i = 0; top && i < top->count; i++) {
        const char *key = top->keys[i]->text;
        if (!g_str_equal(key, "cases") && !g_str_has_prefix(key, "x-") &&
            !same_nodes(top->items[i], node_get(after->document->root, key), NULL))
            return false;
    }
    // New cases may stand between the public ones and those of the hidden file.
    guint found = 0;
    for (guint i = 0; i < after->cases->len && found < before->cases->len; i++) {
        const Case *old = before->cases->pdata[found], *test = after->cases->pdata[i];
        bool was_edited = edited && g_hash_table_contains(edited, old->name);
        found += same_nodes(old->node, test->node,
                            was_edited ? (const char *[]){"expect", "returns", NULL} : NULL);
    }
    return found == before->cases->len;
}
