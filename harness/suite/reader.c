#include "suite/reader.h"

#include "base/text.h"

enum {
    MAX_QUOTED_BYTES = 60
};

void reader_fail(Reader *reader, Place place, const char *format, ...)
{
    if (reader->error)
        return;
    g_autofree char *what = FORMATTED(format);
    g_autofree char *safe = text_label(what);
    fail_at(&reader->error, place, "%s", safe);
}

const char *reader_quote(Reader *reader, const char *text)
{
    if (reader->secret)
        return "(hidden)";
    g_autofree char *cut = text_from_bytes(slice_of_string(text), MAX_QUOTED_BYTES);
    return arena_printf(reader->arena, "`%s`", cut);
}

void refuse_value(Reader *reader, Field field, const char *advice)
{
    const char *typed = field.node->text;
    reader_fail(reader, field.node->place, "`%s` cannot be %s; %s", field.key,
                *typed ? reader_quote(reader, typed) : "empty", advice);
}

Field field(const Node *map, const char *key)
{
    return (Field){key, node_get(map, key)};
}

Field required_field(Reader *reader, const Node *map, const char *key)
{
    Field found = field(map, key);
    if (map && !found.node)
        reader_fail(reader, map->place, "`%s` is missing here; add it", key);
    return found;
}

static void refuse_key(Reader *reader, const Node *map, size_t index, const Section *section)
{
    const Node *key = map->keys[index];
    bool split_by_comma = map->style == STYLE_FLOW && index > 0 &&
                          node_is_blank(map->items[index]) && !strchr(key->text, ':');
    g_autofree char *advice =
        split_by_comma ? g_strdup("a comma ends a value within {…}, so write decimals with a "
                                  "point and put other text in quotes")
                       : vocabulary_advise_key(section, key->text);
    reader_fail(reader, key->place, "unknown key %s %s; %s", reader_quote(reader, key->text),
                section->where, advice);
}

const Node *read_section(Reader *reader, Field field, SectionId id)
{
    const Section *section = &SECTIONS[id];
    const Node *map = field.node;
    if (!map || reader->error || node_is_blank(map))
        return NULL;
    g_autofree const char **keys = section_keys(section);
    if (map->kind != NODE_MAP) {
        reader_fail(reader, map->place,
                    "expected keys %s, but this is a %s; write lines such as `%s: …`",
                    section->where, map->kind == NODE_LIST ? "list" : "text",
                    section->allows_extensions ? "cases" : keys[0]);
        return NULL;
    }
    for (size_t i = 0; i < map->count; i++) {
        const char *key = map->keys[i]->text;
        bool is_extension = section->allows_extensions && g_str_has_prefix(key, "x-");
        if (!is_extension && !g_strv_contains(keys, key)) {
            refuse_key(reader, map, i, section);
            return NULL;
        }
    }
    return map;
}

size_t field_count(Field list)
{
    if (!list.node || node_is_blank(list.node))
        return 0;
    return list.node->kind == NODE_LIST ? list.node->count : 1;
}

Field field_item(Field list, size_t index)
{
    return list.node->kind == NODE_LIST ? (Field){list.key, list.node->items[index]} : list;
}

GPtrArray *read_list(Reader *reader, Field list, ItemFunction *read)
{
    GPtrArray *items = arena_array(reader->arena);
    for (size_t i = 0; i < field_count(list) && !reader->error; i++) {
        Field item = field_item(list, i);
        if (node_is_blank(item.node))
            reader_fail(reader, item.node->place,
                        "this item of `%s` is empty; remove its dash, or put a text that starts "
                        "with # in quotes",
                        list.key);
        else
            g_ptr_array_add(items, read(reader, item));
    }
    return items;
}

GPtrArray *read_some(Reader *reader, Field list, ItemFunction *read)
{
    return field_count(list) > 0 ? read_list(reader, list, read) : NULL;
}

GStrv read_strings(Reader *reader, Field list, ItemFunction *read)
{
    return field_count(list) > 0 ? (GStrv)read_list(reader, list, read)->pdata : NULL;
}

static bool has_text(Reader *reader, Field field)
{
    if (field.node && field.node->kind != NODE_TEXT)
        reader_fail(reader, field.node->place,
                    "`%s` needs a text here, but YAML reads this as %s; put it in quotes, or "
                    "write several lines beneath a `|`",
                    field.key, field.node->kind == NODE_LIST ? "a list" : "keys and values");
    return field.node && !reader->error;
}

GBytes *read_bytes(Reader *reader, Field field)
{
    if (!has_text(reader, field))
        return NULL;
    return arena_keep_bytes(reader->arena, g_bytes_new(field.node->text, field.node->length));
}

char *read_string(Reader *reader, Field field)
{
    if (!has_text(reader, field))
        return NULL;
    if (strlen(field.node->text) == field.node->length)
        return field.node->text;
    reader_fail(reader, field.node->place, "`%s` cannot hold a NUL byte; remove it", field.key);
    return NULL;
}

char *read_name(Reader *reader, Field field)
{
    char *name = read_string(reader, field);
    const char *mistake = name ? suite_name_mistake(name) : NULL;
    if (mistake)
        reader_fail(reader, field.node->place, "%s", mistake);
    return mistake ? NULL : name;
}

static GStrv split_arguments(Reader *reader, Field field)
{
    const char *line = read_string(reader, field);
    GStrv words = NULL;
    // The shell would drop what follows a #, and would give the others a meaning.
    if (line && (strpbrk(line, "#<>|$") || !g_shell_parse_argv(line, NULL, &words, NULL)))
        reader_fail(reader, field.node->place,
                    "`%s` is not a plain row of words, and no shell reads it; write a list, as in "
                    "[-n, '3']",
                    field.key);
    return arena_take_strings(reader->arena, words);
}

GStrv read_arguments(Reader *reader, Field field, GStrv fallback)
{
    if (!field.node)
        return fallback;
    bool is_text = field.node->kind == NODE_TEXT;
    if (is_text && field.node->length > 0)
        return split_arguments(reader, field) ?: fallback;
    size_t count = is_text ? 0 : field_count(field);
    GStrv words = arena_take(reader->arena, g_new0(char *, count + 1));
    for (size_t i = 0; i < count; i++)
        words[i] = read_string(reader, field_item(field, i));
    return words;
}

int read_word(Reader *reader, Field field, const char *const *words, int fallback)
{
    const char *typed = read_string(reader, field);
    if (!typed)
        return fallback;
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(words[i], typed) == 0)
            return i;
    g_autofree char *advice = vocabulary_advise_word(words, typed);
    refuse_value(reader, field, advice);
    return fallback;
}

bool read_boolean(Reader *reader, Field field, bool fallback)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    return read_word(reader, field, words, fallback) % 2;
}

Pattern *read_pattern(Reader *reader, Field field)
{
    char *source = read_string(reader, field);
    if (!source)
        return NULL;
    if (!*source) {
        reader_fail(
            reader, field.node->place,
            "this pattern is empty, so it matches everything; write one in 'single quotes'");
        return NULL;
    }
    Pattern *pattern = g_hash_table_lookup(reader->patterns, source);
    if (pattern)
        return pattern;
    g_autoptr(GError) cause = NULL;
    pattern = pattern_new(source, PATTERN_ANYWHERE, &cause);
    if (pattern)
        g_hash_table_insert(reader->patterns, source, pattern);
    else
        reader_fail_pattern(reader, field.node->place, cause);
    return arena_keep(reader->arena, pattern, (GDestroyNotify)pattern_free);
}

void reader_fail_pattern(Reader *reader, Place place, const GError *cause)
{
    const char *advice = "; correct it, and put a \\ before a sign that stands for itself";
    reader_fail(reader, place, "%s%s", cause->message, strstr(cause->message, "; ") ? "" : advice);
}
