#include "suite/yaml_text.h"

#include "base/text.h"

#include <yaml.h>

bool yaml_text_can_hold(Slice text)
{
    const char *end = text.data + text.length;
    for (const char *at = text.data; !g_utf8_validate_len(at, end - at, &at); at++)
        if (*at != '\0')
            return false;
    return true;
}

// Whether other readers of YAML, such as an editor, might take the bare text for another type.
static bool looks_typed(const char *text)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "null", NULL};
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return !g_unichar_isalpha(g_utf8_get_char(text)) || g_strv_contains(words, lower);
}

// libyaml moves on to stronger quotes wherever these will not do.
static yaml_scalar_style_t mildest_style(Slice text)
{
    g_autofree char *safe = text_from_bytes(text, text.length);
    if (!slice_equal(slice_of_string(safe), text) || strpbrk(safe, "\n\t"))
        return YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    return looks_typed(safe) ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_PLAIN_SCALAR_STYLE;
}

static int append_output(void *output, unsigned char *bytes, size_t length)
{
    g_string_append_len(output, (const char *)bytes, (gssize)length);
    return 1;
}

// The scalar is emitted as the one item of "[…]", where the rules for bare text are strictest.
void yaml_text_append(GString *yaml, Slice text)
{
    if (!yaml_text_can_hold(text)) {
        g_string_append_len(yaml, text.data, (gssize)text.length);
        return;
    }
    yaml_event_t events[6];
    yaml_stream_start_event_initialize(&events[0], YAML_UTF8_ENCODING);
    yaml_document_start_event_initialize(&events[1], NULL, NULL, NULL, true);
    yaml_sequence_start_event_initialize(&events[2], NULL, NULL, true, YAML_FLOW_SEQUENCE_STYLE);
    yaml_scalar_event_initialize(&events[3], NULL, NULL, (const yaml_char_t *)text.data,
                                 (int)text.length, true, true, mildest_style(text));
    yaml_sequence_end_event_initialize(&events[4]);
    yaml_document_end_event_initialize(&events[5], true);

    g_autoptr(GString) list = g_string_new(NULL);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_output, list);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        yaml_emitter_emit(&emitter, &events[i]);
    yaml_emitter_delete(&emitter);
    g_string_append_len(yaml, list->str + 1, strrchr(list->str, ']') - list->str - 1);
}

char *yaml_quote(Arena *arena, const char *string)
{
    g_autoptr(GString) yaml = g_string_new(NULL);
    yaml_text_append(yaml, slice_of_string(string));
    return arena_copy(arena, yaml->str);
}

char *yaml_entry(Arena *arena, const char *key, Slice text)
{
    g_autoptr(GString) yaml = g_string_new(NULL);
    yaml_text_append(yaml, text);
    return arena_printf(arena, "%s: %s", key, yaml->str);
}

void yaml_text_append_list(GString *yaml, char *const *strings)
{
    g_string_append_c(yaml, '[');
    for (size_t i = 0; strings[i]; i++) {
        g_string_append(yaml, i > 0 ? ", " : "");
        yaml_text_append(yaml, slice_of_string(strings[i]));
    }
    g_string_append_c(yaml, ']');
}

void yaml_text_append_node(GString *yaml, const char *key, const Node *node, NodeRewriter *rewrite,
                           void *context)
{
    if (rewrite && rewrite(yaml, key, node, context))
        return;
    if (node->kind == NODE_TEXT) {
        // Numbers and booleans stay bare, as the schema wants them.
        if (node->style == STYLE_PLAIN && *node->text != '%' &&
            !node->text[strspn(node->text, G_CSET_a_2_z G_CSET_DIGITS ".%")])
            g_string_append(yaml, node->text);
        else
            yaml_text_append(yaml, (Slice){node->text, node->length});
        return;
    }
    g_string_append_c(yaml, node->kind == NODE_MAP ? '{' : '[');
    for (size_t i = 0; i < node->count; i++) {
        g_string_append(yaml, i > 0 ? ", " : "");
        if (node->kind == NODE_MAP) {
            yaml_text_append(yaml, slice_of_string(node->keys[i]->text));
            g_string_append(yaml, ": ");
        }
        if (node->kind == NODE_LIST && node_is_blank(node->items[i]))
            g_string_append(yaml, "''");
        else
            yaml_text_append_node(yaml, node->kind == NODE_MAP ? node->keys[i]->text : "",
                                  node->items[i], rewrite, context);
    }
    g_string_append_c(yaml, node->kind == NODE_MAP ? '}' : ']');
}

void yaml_text_add_pair(GString *yaml, const char *name, const char *value)
{
    g_string_truncate(yaml, yaml->len - 1);
    g_string_append(yaml, g_str_has_suffix(yaml->str, "{") ? "" : ", ");
    yaml_text_append(yaml, slice_of_string(name));
    g_string_append(yaml, ": ");
    yaml_text_append(yaml, slice_of_string(value));
    g_string_append_c(yaml, '}');
}
