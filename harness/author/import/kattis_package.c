#include "author/import/kattis_package.h"

#include "base/disk.h"

const Node *package_file(Package *package, const char *folder, const char *name)
{
    g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
    void *root = NULL;
    if (!path || package->error ||
        g_hash_table_lookup_extended(package->files, path, NULL, &root) ||
        !g_file_test(path, G_FILE_TEST_EXISTS))
        return root;
    char *kept = arena_text(package->arena, slice_of_string(path));
    GBytes *saved =
        arena_keep_bytes(package->arena, disk_read(path, DOCUMENT_MAX_BYTES, &package->error));
    const Document *document =
        saved ? document_parse(package->arena, kept, saved, &package->error) : NULL;
    g_hash_table_insert(package->files, kept, document ? (void *)document->root : NULL);
    return document ? document->root : NULL;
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
    return arena_keep(package->arena, g_strv_builder_end(words), (GDestroyNotify)g_strfreev);
}

void package_leave_out(Package *package, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *sentence = arena_keep(package->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(package->left_out, sentence, g_str_equal, NULL))
        g_ptr_array_add(package->left_out, sentence);
}
