#include "author/edits.h"

#include "base/disk.h"
#include "base/system/transaction.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char *path;
    GBytes *before; // NULL for a new file
    int mode;
} Edit;

struct Edits {
    Arena *arena; // owns the rest
    char *suite_path;
    int lock;
    GPtrArray *list;      // of Edit
    GHashTable *contents; // path to GBytes
    Transaction *transaction;
};

// The folder is locked, since the file is replaced. Where a file system cannot lock, the check in
// stage() still keeps one writer from undoing another's finished work.
static int lock_folder_of(const char *path)
{
    g_autofree char *real_path = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(real_path ?: path);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0)
        TEMP_FAILURE_RETRY(flock(lock, LOCK_EX));
    return lock;
}

Edits *edits_begin(const char *suite_path)
{
    Arena *arena = arena_new();
    Edits *edits = ARENA_NEW(arena, Edits);
    *edits = (Edits){arena,
                     arena_copy(arena, suite_path),
                     lock_folder_of(suite_path),
                     arena_array(arena),
                     arena_table(arena),
                     transaction_new(NULL)};
    return edits;
}

void edits_free(Edits *edits)
{
    transaction_free(edits->transaction);
    close(edits->lock);
    arena_free(edits->arena);
}

static void plan(Edits *edits, const char *path, GBytes *before, GBytes *content, int mode)
{
    Edit *edit = ARENA_NEW(edits->arena, Edit);
    *edit = (Edit){arena_copy(edits->arena, path),
                   arena_keep_bytes(edits->arena, before ? g_bytes_ref(before) : NULL), mode};
    if (g_hash_table_insert(edits->contents, edit->path,
                            arena_keep_bytes(edits->arena, g_bytes_ref(content))))
        g_ptr_array_add(edits->list, edit);
}

void edits_create(Edits *edits, const char *path, GBytes *content, int mode)
{
    plan(edits, path, NULL, content, mode);
}

void edits_replace(Edits *edits, const char *path, GBytes *before, GBytes *content)
{
    plan(edits, path, before, content, 0600);
}

bool edits_include(const Edits *edits, const char *path)
{
    return g_hash_table_contains(edits->contents, path);
}

Suite *edits_preview(const Edits *edits, SuitePurpose purpose, GError **error)
{
    return suite_load_draft(edits->suite_path, purpose, edits->contents, error);
}

bool edits_make_folder_of(Edits *edits, const char *path, GError **error)
{
    return transaction_make_folder_of(edits->transaction, path, error);
}

static bool stage(Edits *edits, Edit *edit, GError **error)
{
    struct stat status;
    if (edit->before ? !disk_holds(edit->path, slice_of_bytes(edit->before))
                     : lstat(edit->path, &status) == 0)
        return fail(error, FAULT_CALLER, "%s was changed meanwhile; run the command again",
                    edit->path);
    if (edit->before && access(edit->path, W_OK) != 0)
        return fail_errno(error, FAULT_HOST, "cannot write %s", edit->path);
    Slice content = slice_of_bytes(g_hash_table_lookup(edits->contents, edit->path));
    return transaction_write(edits->transaction, edit->path, content, edit->mode,
                             edit->before ? FILE_PRECIOUS : FILE_DERIVED, error);
}

static int rank(const Edit *edit, const char *suite_path)
{
    return g_str_equal(edit->path, suite_path) ? 2 : edit->before != NULL;
}

static int compare_ranks(const void *a, const void *b, void *suite_path)
{
    return rank(*(Edit *const *)a, suite_path) - rank(*(Edit *const *)b, suite_path);
}

bool edits_commit(Edits *edits, GError **error)
{
    g_ptr_array_sort_with_data(edits->list, compare_ranks, edits->suite_path);
    for (guint i = 0; i < edits->list->len; i++)
        if (!stage(edits, edits->list->pdata[i], error))
            return false;
    return transaction_commit(edits->transaction, error);
}
