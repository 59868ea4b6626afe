// Folders of NAME.in with NAME.ans or NAME.out, at any depth. A Kattis package is one of these.
#include "author/import/kattis.h"
#include "base/search.h"
#include "base/text.h"
#include "suite/saved_text.h"

// Kattis keeps a case's data files, and tests of its own validators, in these folders.
#define NOT_CASES "\\.files$|^(invalid_(input|output)s?|invalid_answers?|valid_outputs?)$"
// What kattis.c reads, and pictures, which judge nothing.
#define ALSO_KNOWN "^\\.(yaml|hint|desc|png|jpe?g|svg|interaction)$"

// Leaves `expected_file` NULL where there is no answer. Returns the answer's path.
static const char *read_answer(Import *import, const char *stem, NewCase *found)
{
    static const char *const extensions[] = {".ans", ".out", ".ANS", ".OUT"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        const char *path = arena_printf(import->arena, "%s%s", stem, extensions[i]);
        if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            continue;
        found->expected_file = import_file(import, path);
        found->has_answers = true;
        Slice text;
        if (found->expected_file)
            saved_text_open_expected(path, slice_of_bytes(found->expected_file), &text,
                                     &import->error);
        return path;
    }
    return "";
}

// sample/1.in and secret/1.in become sample-1 and secret-1.
static void name_cases(Import *import, const char *root, const GPtrArray *stems)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool are_shared = false;
    for (guint i = 0; i < stems->len; i++)
        are_shared |= !g_hash_table_add(seen, strrchr(stems->pdata[i], '/'));
    for (guint i = 0; i < stems->len; i++) {
        const char *stem = stems->pdata[i];
        const char *name = are_shared ? stem + strlen(root) : strrchr(stem, '/');
        g_array_index(import->cases, NewCase, i).name =
            g_strdelimit(arena_copy(import->arena, name + (*name == '/')), "/", '-');
    }
}

// The files that share a case's name or look like an answer, and that are not `understood`.
static void name_the_rest(Import *import, const char *folder, const GPtrArray *paths,
                          GHashTable *understood, GHashTable *stems)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i], *extension = strrchr(path, '.');
        g_autofree char *stem = extension ? g_strndup(path, extension - path) : NULL;
        if (stem && !g_hash_table_contains(understood, path) &&
            (g_hash_table_contains(stems, stem) ? !search_has(ALSO_KNOWN, extension)
                                                : search_has("^\\.(ans|out)$", extension)))
            g_ptr_array_add(rest, paths->pdata[i]);
    }
    import_leave_out_files(import, folder, rest);
}

bool import_pairs(Import *import, const char *folder)
{
    g_autofree char *package = kattis_find_package(folder);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    if (g_strcmp0(package, absolute) == 0)
        folder = arena_take(import->arena, g_build_filename(folder, "data", NULL));
    g_autofree char *root = g_canonicalize_filename(folder, NULL);
    // The folder itself may be secret/, or a group of cases within that.
    bool is_secret = search_has("(?i)/secret(/[^/]+)?$|/data/secret/", root);
    const GPtrArray *paths = import_list(import, folder, NOT_CASES);
    GPtrArray *stems = arena_array(import->arena);
    GHashTable *understood = arena_table(import->arena), *typed_stems = arena_table(import->arena);
    for (guint i = 0; i < paths->len && !import->error; i++) {
        char *path = paths->pdata[i];
        if (!search_has("(?i)\\.in$", path))
            continue;
        char *stem = arena_text(import->arena, (Slice){path, strlen(path) - strlen(".in")});
        char *whole = arena_take(import->arena, g_canonicalize_filename(stem, NULL));
        NewCase found = *import->model;
        found.hidden |= is_secret || search_has("(?i)(^|/)secret/", whole + strlen(root));
        found.input = import_file(import, path);
        g_hash_table_add(understood, path);
        g_hash_table_add(understood, (char *)read_answer(import, stem, &found));
        g_hash_table_add(typed_stems, stem);
        g_ptr_array_add(stems, whole);
        g_array_append_val(import->cases, found);
    }
    name_cases(import, root, stems);
    name_the_rest(import, folder, paths, understood, typed_stems);
    if (stems->len > 0 && !import->error)
        kattis_settle_cases(import, package, stems);
    return true;
}
