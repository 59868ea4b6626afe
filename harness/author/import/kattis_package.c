#include "author/import/kattis.h"

#include "base/disk.h"

char *package_path(Package *package, const char *folder, const char *name)
{
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    return path && g_file_test(path, G_FILE_TEST_EXISTS) ? arena_copy(package->arena, path) : NULL;
}

const Node *package_file(Package *package, const char *folder, const char *name)
{
    GError **error = &package->import->error;
    char *path = package_path(package, folder, name);
    void *root = NULL;
    if (!path || *error || g_hash_table_lookup_extended(package->files, path, NULL, &root))
        return root;
    GBytes *saved = arena_keep_bytes(package->arena, disk_read(path, DOCUMENT_MAX_BYTES, error));
    if (saved && g_str_equal(name, "test_group.yaml"))
        saved = package_fill_in(package, saved);
    const Document *document =
        saved && !*error ? document_parse(package->arena, path, saved, error) : NULL;
    g_hash_table_insert(package->files, path, document ? (void *)document->root : NULL);
    return document ? document->root : NULL;
}

const Node *package_setting(Package *package, const char *key)
{
    return node_get(package_file(package, package->folder, "problem.yaml"), key);
}

bool package_says(Package *package, const char *key, const char *word)
{
    return g_strv_contains(
        (const char *const *)package_words(package, package_setting(package, key)), word);
}

const Node *package_group(Package *package, const char *folder)
{
    return package_file(package, folder, "test_group.yaml")
               ?: package_file(package, folder, "testdata.yaml");
}

const char *package_text(const Node *map, const char *key)
{
    const Node *node = node_get(map, key);
    return node && node->kind == NODE_TEXT && node->length > 0 ? node->text : NULL;
}

GStrv package_words(Package *package, const Node *node)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) parts =
        g_strsplit_set(node && node->kind == NODE_TEXT ? node->text : "", " \t\n", -1);
    for (char **part = parts; *part; part++)
        g_strv_builder_add_many(words, **part ? *part : NULL, NULL);
    for (size_t i = 0; node && node->kind == NODE_LIST && i < node->count; i++)
        g_strv_builder_add_many(words, node->items[i]->text, NULL);
    return arena_take_strings(package->arena, g_strv_builder_end(words));
}

// `name` may end in a dot and a variant.
static const char *constant_named(const Node *constants, char *name)
{
    char *dot = strchr(name, '.');
    const char *variant = dot ? dot + 1 : "value";
    name[dot ? (size_t)(dot - name) : strlen(name)] = '\0';
    return package_text(node_get(constants, name), variant)
               ?: g_str_equal(variant, "value") ? package_text(constants, name)
                                                : NULL;
}

GBytes *package_fill_in(Package *package, GBytes *content)
{
    const Node *constants = package_setting(package, "constants");
    g_autoptr(GRegex) sequence = g_regex_new("\\{\\{([\\w.]+)\\}\\}", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Slice text = slice_of_bytes(content);
    GString *filled = g_string_new(NULL);
    int done = 0, start, end;
    g_regex_match_full(sequence, text.data, (gssize)text.length, 0, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        const char *value = constant_named(constants, name);
        if (!value || !g_match_info_fetch_pos(match, 0, &start, &end))
            continue;
        g_string_append(g_string_append_len(filled, text.data + done, start - done), value);
        done = end;
    }
    g_string_append_len(filled, text.data + done, (gssize)text.length - done);
    return arena_keep_bytes(package->arena, g_string_free_to_bytes(filled));
}
