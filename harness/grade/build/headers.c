#include "grade/build/headers.h"

#include "base/lists.h"
#include "grade/submission/role.h"
#include "source/language.h"
#include "source/languages/includes.h"

enum {
    FOLDERS_MAX = 200,
};

// Older copies come last, so that they never hide the real one. The names are borrowed.
static GPtrArray *list_in_order(const FileSet *files, const char *first)
{
    GPtrArray *names = g_ptr_array_new();
    if (first && language_is_header(first) && fileset_get(files, first))
        g_ptr_array_add(names, (char *)first);
    for (int is_backup = 0; is_backup <= 1; is_backup++)
        FOR_EACH_FILE (file, files)
            if (language_is_header(file->name) && role_is_backup(file->name) == is_backup)
                g_ptr_array_add(names, file->name);
    return names;
}

// So that #include "board.h" works from any folder of a submission, such as src/ beside include/.
// So does <board.h>, unless a header such as time.h would then hide the system's.
void headers_add_folders(GStrvBuilder *line, const Recipe *recipe)
{
    bool hides_none = true;
    FOR_EACH_FILE (file, recipe->files)
        hides_none &= !includes_would_hide_system(file->name);
    g_autoptr(GHashTable) added = string_table_new();
    g_autoptr(GPtrArray) headers = list_in_order(recipe->files, recipe->copy);
    FOR_EACH (const char *, header, headers) {
        g_autofree char *path = g_strconcat("./", header, NULL);
        for (char *slash; g_hash_table_size(added) < FOLDERS_MAX && (slash = strrchr(path, '/'));) {
            *slash = '\0';
            if (!g_hash_table_add(added, g_strdup(path)))
                break;
            g_autofree char *quoted = g_strconcat("-iquote", path, NULL);
            g_autofree char *angled = g_strconcat("-I", path, NULL);
            g_strv_builder_add_many(line, quoted, hides_none ? angled : NULL, NULL);
        }
    }
}

// Whether some source includes this name, and has no such file beside itself.
static bool is_sought(const char *name, const Recipe *all)
{
    FOR_EACH_FILE (file, all->files) {
        const char *slash = strrchr(file->name, '/');
        g_autofree char *beside =
            g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - file->name) : 0, file->name, name);
        if (recipe_is_code(all, file->name) && !fileset_get(all->files, beside) &&
            source_import_like(recipe_read(all, file), name))
            return true;
    }
    return false;
}

GPtrArray *headers_list_copies(const FileSet *submitted, const FileSet *given)
{
    g_autoptr(Recipe) all = recipe_new(given);
    all->language = &LANGUAGE_CXX;
    fileset_put_all(all->files, submitted);
    fileset_put_all(all->files, given);
    g_autoptr(GHashTable) firsts = string_table_new(), folders = string_table_new();
    GPtrArray *copies = g_ptr_array_new();
    FOR_EACH_FILE (file, submitted) {
        if (!language_is_header(file->name) || role_is_backup(file->name))
            continue;
        g_autofree char *base = g_path_get_basename(file->name);
        const File *first = g_hash_table_lookup(firsts, base);
        if (!first)
            g_hash_table_insert(firsts, g_steal_pointer(&base), (void *)file);
        else if (!g_bytes_equal(first->content, file->content) && !fileset_get(given, base) &&
                 is_sought(base, all))
            for (const File *const *copy = (const File *[]){first, file, NULL}; *copy; copy++)
                if (g_hash_table_add(folders, g_path_get_dirname((*copy)->name)))
                    g_ptr_array_add(copies, (*copy)->name);
    }
    return copies;
}
