#include "grade/build/copies.h"

#include "base/text.h"
#include "grade/build/required.h"
#include "source/language.h"
#include "source/languages/includes.h"

static bool has_header_in_folder(const FileSet *files)
{
    FOR_EACH_FILE (file, files)
        if (language_is_header(file->name) && strchr(file->name, '/'))
            return true;
    return false;
}

static void add_sought_headers(GHashTable *sought, const File *file, const FileSet *all)
{
    g_autoptr(Source) source = source_read(file, NULL);
    const char *slash = strrchr(file->name, '/');
    int folder_length = slash ? (int)(slash + 1 - file->name) : 0;
    for (guint i = 0; source && source->language->is_native && i < source->imports->len; i++) {
        const SourceImport *include = &g_array_index(source->imports, SourceImport, i);
        g_autofree char *beside =
            g_strdup_printf("%.*s%s", folder_length, file->name, include->name);
        if (include->is_quoted ? !fileset_get(all, beside)
                               : !includes_would_hide_system(include->name))
            g_hash_table_add(sought, g_ascii_strdown(include->name, -1));
    }
}

// In lower case, since names are mended where only that differs.
static GHashTable *list_sought(const FileSet *submitted, const BuildSettings *settings)
{
    GHashTable *sought = string_table_new();
    for (char **name = settings->required_files; name && *name; name++)
        if (!required_may_stay_in_folder(settings) && !fileset_get(submitted, *name))
            g_hash_table_add(sought, g_ascii_strdown(*name, -1));
    if (settings->run || !has_header_in_folder(submitted))
        return sought;
    g_autoptr(FileSet) all = fileset_overlay(submitted, settings->files);
    FOR_EACH_FILE (file, all)
        add_sought_headers(sought, file, all);
    return sought;
}

GPtrArray *copies_find(const FileSet *submitted, const BuildSettings *settings)
{
    g_autoptr(GHashTable) sought = list_sought(submitted, settings), lists = string_table_new();
    GPtrArray *disputes = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_EACH_FILE (file, submitted) {
        g_autofree char *path = g_ascii_strdown(file->name, -1);
        for (char *tail = path; tail; tail = strchr(tail, '/') ? strchr(tail, '/') + 1 : NULL) {
            if (!g_hash_table_contains(sought, tail))
                continue;
            if (!g_hash_table_contains(lists, tail)) {
                g_ptr_array_add(disputes, g_ptr_array_new());
                g_hash_table_insert(lists, g_strdup(tail), disputes->pdata[disputes->len - 1]);
            }
            g_ptr_array_add(g_hash_table_lookup(lists, tail), file->name);
        }
    }
    for (guint i = disputes->len; i-- > 0;)
        if (((GPtrArray *)disputes->pdata[i])->len < 2)
            g_ptr_array_remove_index(disputes, i);
    return disputes;
}

// How many folders they share from the top on, and one more if they lie side by side.
static size_t nearness(const char *a, const char *b)
{
    size_t count = 0, at = 0;
    for (; a[at] && a[at] == b[at]; at++)
        count += a[at] == '/';
    return count + (!strchr(a + at, '/') && !strchr(b + at, '/')) + g_str_equal(a, b);
}

FileSet *copies_keep_nearest(const FileSet *submitted, const GPtrArray *disputes, const char *copy,
                             GPtrArray *notes)
{
    FileSet *files = fileset_overlay(submitted, NULL);
    FOR_EACH (const GPtrArray *, names, disputes) {
        const char *kept = names->pdata[0];
        FOR_EACH (const char *, name, names)
            kept = nearness(name, copy) > nearness(kept, copy) ? name : kept;
        FOR_EACH (const char *, name, names)
            if (name != kept)
                fileset_remove(files, name);
    }
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH_FILE (file, submitted)
        if (!fileset_get(files, file->name))
            g_ptr_array_add(others, file->name);
    g_autofree char *list = text_list(others);
    if (others->len > 0)
        strings_add(notes, "Of files with the same name, %s %s set aside.", list,
                    others->len == 1 ? "was" : "were");
    return files;
}
