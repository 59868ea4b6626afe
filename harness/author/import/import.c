#include "author/import/import.h"

#include "author/import/kattis.h"
#include "base/disk.h"
#include "suite/saved_text.h"

#include <errno.h>
#include <fts.h>

#define INPUT_EXTENSION ".in"

typedef struct {
    Arena *arena;
    const NewCase *model;
    GArray *cases;
    GPtrArray *long_names; // for each case: its folders and its name, joined by "-"
    GPtrArray *stems;      // for each case: the absolute path of its input, without the ending
    size_t bytes;
} Import;

static int compare_naturally(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_under_secret(const FTSENT *entry)
{
    for (; entry->fts_level > FTS_ROOTLEVEL; entry = entry->fts_parent)
        if (g_ascii_strcasecmp(entry->fts_name, "secret") == 0)
            return true;
    return false;
}

static GBytes *read_counted(Import *import, const char *path, GError **error)
{
    GBytes *content = arena_keep_bytes(import->arena, disk_read(path, SUITE_MAX_FILE_BYTES, error));
    import->bytes += slice_of_bytes(content).length;
    if (!content || import->bytes <= SUITE_MAX_TOTAL_BYTES)
        return content;
    fail(error, FAULT_CALLER, "the files are past a suite's limit of %d MB; import fewer",
         SUITE_MAX_TOTAL_BYTES >> 20);
    return NULL;
}

// Leaves `expected_file` NULL where there is no answer.
static bool read_answer(Import *import, const char *stem, NewCase *found, GError **error)
{
    static const char *const extensions[] = {".ans", ".out", ".ANS", ".OUT"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = g_strconcat(stem, extensions[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            continue;
        found->expected_file = read_counted(import, path, error);
        Slice text;
        return found->expected_file &&
               saved_text_open_expected(path, slice_of_bytes(found->expected_file), &text, error);
    }
    return true;
}

static bool import_input(Import *import, const FTSENT *entry, GError **error)
{
    g_autofree char *stem =
        g_strndup(entry->fts_path, entry->fts_pathlen - strlen(INPUT_EXTENSION));
    NewCase found = *import->model;
    found.name = arena_keep(import->arena, g_path_get_basename(stem), g_free);
    found.hidden |= is_under_secret(entry);
    found.input = read_counted(import, entry->fts_path, error);
    if (!found.input || !read_answer(import, stem, &found, error))
        return false;
    g_array_append_val(import->cases, found);
    g_ptr_array_add(import->stems,
                    arena_keep(import->arena, g_canonicalize_filename(stem, NULL), g_free));

    g_autoptr(GString) long_name = g_string_new(found.name);
    for (entry = entry->fts_parent; entry->fts_level > FTS_ROOTLEVEL; entry = entry->fts_parent)
        g_string_prepend(g_string_prepend_c(long_name, '-'), entry->fts_name);
    g_ptr_array_add(import->long_names, arena_text(import->arena, slice_of_string(long_name->str)));
    return true;
}

// Kattis keeps a case's data files, and tests of its own validators, in these folders.
static bool is_passed_over(const FTSENT *entry)
{
    return entry->fts_name[0] == '.' ||
           (entry->fts_info == FTS_D &&
            g_regex_match_simple(
                "\\.files$|^(invalid_(input|output)s?|invalid_answers?|valid_outputs?)$",
                entry->fts_name, G_REGEX_RAW, 0));
}

static bool visit(Import *import, FTS *tree, FTSENT *entry, GError **error)
{
    if (entry->fts_level > FTS_ROOTLEVEL && is_passed_over(entry)) {
        fts_set(tree, entry, FTS_SKIP);
        return true;
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS) {
        errno = entry->fts_errno;
        return fail_errno(error, FAULT_CALLER, "cannot read %s", entry->fts_path);
    }
    const char *extension = strrchr(entry->fts_name, '.');
    bool is_input = (entry->fts_info == FTS_F || entry->fts_info == FTS_SLNONE) &&
                    entry->fts_level > FTS_ROOTLEVEL && extension &&
                    g_ascii_strcasecmp(extension, INPUT_EXTENSION) == 0;
    return !is_input || import_input(import, entry, error);
}

// sample/1.in and secret/1.in become sample-1 and secret-1.
static void lengthen_shared_names(Import *import)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    bool shared = false;
    for (guint i = 0; i < import->cases->len; i++)
        shared |= !g_hash_table_add(seen, (char *)g_array_index(import->cases, NewCase, i).name);
    for (guint i = 0; shared && i < import->cases->len; i++)
        g_array_index(import->cases, NewCase, i).name = import->long_names->pdata[i];
}

// Also when the folder was named as "." or is a group of cases within secret/.
static bool is_within_secret(const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    return g_regex_match_simple("/secret(/[^/]+)?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

GArray *import_folder(Arena *arena, const char *folder, const NewCase *model, GPtrArray *left_out,
                      GError **error)
{
    g_autofree char *package = kattis_find_package(folder);
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    if (g_strcmp0(package, absolute) == 0)
        folder = arena_keep(arena, g_build_filename(folder, "data", NULL), g_free);
    NewCase own_model = *model;
    own_model.hidden |= is_within_secret(folder);
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(NewCase));
    arena_keep(arena, cases, (GDestroyNotify)g_array_unref);
    Import import = {arena, &own_model, cases, arena_array(arena), arena_array(arena), 0};

    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, compare_naturally);
    bool fine = tree || fail_errno(error, FAULT_CALLER, "cannot read %s", folder);
    for (FTSENT *entry; tree && fine && (entry = fts_read(tree));)
        fine = visit(&import, tree, entry, error);
    if (tree)
        fts_close(tree);
    if (fine && cases->len == 0)
        fine = fail(error, FAULT_CALLER,
                    "%s holds no cases; name a folder with files NAME.in, and NAME.ans or NAME.out",
                    folder);
    lengthen_shared_names(&import);
    return fine && kattis_settle_cases(arena, package, cases, import.stems, left_out, error) ? cases
                                                                                             : NULL;
}
