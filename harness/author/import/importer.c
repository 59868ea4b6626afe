#include "author/import/importer.h"

#include "base/disk.h"
#include "base/search.h"
#include "base/text.h"
#include "suite/saved_text.h"

#include <errno.h>
#include <fts.h>

enum {
    NAME_BYTES_MAX = 150,
};

const char *import_numbered_name(Import *import, const char *stem, const char *ending)
{
    char *name = NULL;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(import->numbers, stem));
    while (!name || !g_hash_table_add(import->names, name))
        name = arena_printf(import->arena, "%s%u%s", stem, ++number, ending);
    g_hash_table_insert(import->numbers, arena_copy(import->arena, stem), GUINT_TO_POINTER(number));
    return name;
}

NewCase import_new_case(Import *import, const char *name)
{
    g_autofree char *cut = text_from_bytes(slice_of_string(name), NAME_BYTES_MAX);
    g_strstrip(g_strdelimit(cut, "\n\t", ' '));
    char *plain = *cut && !suite_name_mistake(cut)
                      ? arena_copy(import->arena, cut)
                      : arena_printf(import->arena, "Test %u", import->cases->len + 1);
    // The first of a name goes without a number, and counts as 1.
    char *stem = arena_printf(import->arena, "%s (", plain);
    bool is_first = g_hash_table_add(import->names, plain);
    if (!g_hash_table_contains(import->numbers, stem))
        g_hash_table_insert(import->numbers, stem, GUINT_TO_POINTER(1));
    NewCase wanted = *import->model;
    wanted.name = is_first ? plain : import_numbered_name(import, stem, ")");
    wanted.has_answers = wanted.ignores_stdout = true;
    return wanted;
}

void import_add_entry(Import *import, NewCase *wanted, const char *format, ...)
{
    new_case_add_entry(import->arena, wanted, arena_take(import->arena, FORMATTED(format)));
}

void import_leave_out(Import *import, const char *format, ...)
{
    char *sentence = arena_take(import->arena, FORMATTED(format));
    if (!g_ptr_array_find_with_equal_func(import->left_out, sentence, g_str_equal, NULL))
        g_ptr_array_add(import->left_out, sentence);
}

void import_leave_out_files(Import *import, const char *folder, const GPtrArray *paths)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *name = (const char *)paths->pdata[i] + strlen(folder);
        g_string_append_printf(names, "%s%s", i ? ", " : "", name + strspn(name, "/"));
    }
    if (paths->len > 0)
        import_leave_out(import, "These files are not understood, and were left out: %s",
                         names->str);
}

void import_fail(Import *import, const char *file, size_t line, const char *format, ...)
{
    g_autofree char *label = text_label(file),
                    *cause = text_label(arena_take(import->arena, FORMATTED(format)));
    if (!import->error)
        fail(&import->error, FAULT_CALLER, "%s:%zu: %s", label, line, cause);
}

GBytes *import_file(Import *import, const char *path)
{
    GBytes *content = import->error ? NULL : disk_read(path, SUITE_MAX_FILE_BYTES, &import->error);
    import->bytes += slice_of_bytes(arena_keep_bytes(import->arena, content)).length;
    if (content && import->bytes > SUITE_MAX_TOTAL_BYTES)
        fail(&import->error, FAULT_CALLER,
             "the files are past a suite's limit of %d MB; import fewer",
             SUITE_MAX_TOTAL_BYTES >> 20);
    return import->error ? NULL : content;
}

char *import_text(Import *import, const char *path)
{
    GBytes *saved = import_file(import, path);
    Slice text;
    const char *end;
    if (!saved || !saved_text_open(path, slice_of_bytes(saved), &text, &import->error))
        return NULL;
    if (!g_utf8_validate_len(text.data, text.length, &end)) {
        import_fail(import, path, place_of_offset(path, text, end - text.data).line,
                    "this line is not text in UTF-8; save the file as that");
        return NULL;
    }
    char *copy = arena_text(import->arena, text), *kept = copy;
    for (const char *at = copy; *at; at++)
        if (*at != '\r' || at[1] != '\n')
            *kept++ = (char)(*at == '\r' ? '\n' : *at);
    *kept = '\0';
    return copy;
}

const char *import_find(Import *import, const char *path, const char *ending,
                        const char *const *names)
{
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return g_ascii_strcasecmp(strrchr(path, '.') ?: "", ending) == 0 ? path : NULL;
    for (; *names; names++) {
        char *inner = arena_take(import->arena, g_build_filename(path, *names, NULL));
        if (g_file_test(inner, G_FILE_TEST_EXISTS))
            return inner;
    }
    return NULL;
}

static int compare_naturally(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

GPtrArray *import_list(Import *import, const char *folder, const char *skipped)
{
    GPtrArray *paths = arena_array(import->arena);
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, compare_naturally);
    if (!tree && !import->error)
        fail_errno(&import->error, FAULT_CALLER, "cannot read %s", folder);
    for (FTSENT *entry; tree && !import->error && (entry = fts_read(tree));) {
        int kind = entry->fts_info;
        bool is_within = entry->fts_level > FTS_ROOTLEVEL;
        errno = entry->fts_errno;
        if (is_within && (entry->fts_name[0] == '.' ||
                          (kind == FTS_D && skipped && search_has(skipped, entry->fts_name))))
            fts_set(tree, entry, FTS_SKIP);
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            fail_errno(&import->error, FAULT_CALLER, "cannot read %s", entry->fts_path);
        else if (is_within && (kind == FTS_F || kind == FTS_SLNONE))
            g_ptr_array_add(paths, arena_copy(import->arena, entry->fts_path));
    }
    if (tree)
        fts_close(tree);
    return paths;
}
