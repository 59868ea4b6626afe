// Everything that can run out of space or permission happens to temporary files. Only renames are
// left for the moment of change, and each of those can be taken back.
#include "author/edits.h"

#include "base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    char *path;
    GBytes *before; // NULL for a new file
    int mode;
    char *target; // `path` with links followed
    char *fresh;  // a temporary file with the new content
    char *backup; // and one with the old
} Change;

struct Edits {
    char *suite_path;
    int lock;
    GPtrArray *list;         // of Change
    GHashTable *contents;    // path to GBytes
    GPtrArray *made_folders; // in the order of their making
};

static void change_free(void *data)
{
    Change *change = data;
    g_free(change->path);
    g_bytes_unref(change->before);
    g_free(change->target);
    g_free(change->fresh);
    g_free(change->backup);
    g_free(change);
}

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
    Edits *edits = g_new(Edits, 1);
    *edits = (Edits){
        .suite_path = g_strdup(suite_path),
        .lock = lock_folder_of(suite_path),
        .list = g_ptr_array_new_with_free_func(change_free),
        .contents =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .made_folders = g_ptr_array_new_with_free_func(g_free),
    };
    return edits;
}

void edits_free(Edits *edits)
{
    // A folder that received a file is not empty, and so stays.
    for (guint i = edits->made_folders->len; i > 0; i--)
        rmdir(edits->made_folders->pdata[i - 1]);
    if (edits->lock >= 0)
        close(edits->lock);
    g_free(edits->suite_path);
    g_ptr_array_unref(edits->list);
    g_hash_table_unref(edits->contents);
    g_ptr_array_unref(edits->made_folders);
    g_free(edits);
}

static void plan(Edits *edits, const char *path, GBytes *before, GBytes *content, int mode)
{
    if (!g_hash_table_insert(edits->contents, g_strdup(path), g_bytes_ref(content)))
        return;
    Change *change = g_new(Change, 1);
    *change = (Change){g_strdup(path), before ? g_bytes_ref(before) : NULL, .mode = mode};
    g_ptr_array_add(edits->list, change);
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
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, F_OK) == 0 || g_str_equal(folder, path))
        return true;
    if (!edits_make_folder_of(edits, folder, error))
        return false;
    if (mkdir(folder, 0777) != 0)
        return errno == EEXIST ||
               fail_errno(error, FAULT_HOST, "cannot make the folder %s", folder);
    g_ptr_array_add(edits->made_folders, g_steal_pointer(&folder));
    return true;
}

// `*temporary` names the file as soon as it exists, written or not.
static bool write_beside(const Change *change, GBytes *content, char **temporary, GError **error)
{
    g_autofree char *name = suite_path_beside(change->target, ".pegmark-XXXXXX");
    int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, change->mode);
    if (descriptor < 0)
        return fail_errno(error, FAULT_HOST, "cannot write %s", change->path);
    *temporary = g_steal_pointer(&name);

    struct stat status;
    if (change->before && stat(change->target, &status) == 0) {
        // Colleagues reach the file through its group, which is kept wherever that is allowed.
        (void)!fchown(descriptor, geteuid() == 0 ? status.st_uid : (uid_t)-1, status.st_gid);
        fchmod(descriptor, status.st_mode & 0777);
    }
    Slice bytes = slice_of_bytes(content);
    FILE *file = fdopen(descriptor, "w");
    bool written = file && fwrite(bytes.data, 1, bytes.length, file) == bytes.length &&
                   fflush(file) == 0 && (!change->before || fsync(descriptor) == 0);
    written = (file ? fclose(file) : close(descriptor)) == 0 && written;
    return written || fail_errno(error, FAULT_HOST, "cannot write %s", change->path);
}

static bool is_as_planned(const Change *change)
{
    struct stat status;
    if (!change->before)
        return lstat(change->path, &status) != 0;
    g_autoptr(GBytes) present = disk_read(change->path, g_bytes_get_size(change->before), NULL);
    return present && g_bytes_equal(present, change->before);
}

static bool stage(Edits *edits, Change *change, GError **error)
{
    if (!is_as_planned(change))
        return fail(error, FAULT_CALLER, "%s was changed meanwhile; run the command again",
                    change->path);
    if (change->before && access(change->path, W_OK) != 0)
        return fail_errno(error, FAULT_HOST, "cannot write %s", change->path);
    change->target = realpath(change->path, NULL) ?: g_strdup(change->path);
    GBytes *content = g_hash_table_lookup(edits->contents, change->path);
    return edits_make_folder_of(edits, change->target, error) &&
           write_beside(change, content, &change->fresh, error) &&
           (!change->before || write_beside(change, change->before, &change->backup, error));
}

static bool rename_all(const GPtrArray *list, GError **error)
{
    for (guint i = 0; i < list->len; i++) {
        const Change *change = list->pdata[i];
        if (rename(change->fresh, change->target) == 0)
            continue;
        fail_errno(error, FAULT_HOST, "cannot write %s", change->path);
        while (i > 0) {
            change = list->pdata[--i];
            (void)(change->backup ? rename(change->backup, change->target)
                                  : unlink(change->target));
        }
        return false;
    }
    return true;
}

static void remove_temporaries(const Edits *edits)
{
    for (guint i = 0; i < edits->list->len; i++) {
        const Change *change = edits->list->pdata[i];
        if (change->fresh)
            unlink(change->fresh);
        if (change->backup)
            unlink(change->backup);
    }
}

static int rank(const Change *change, const char *suite_path)
{
    return g_str_equal(change->path, suite_path) ? 2 : change->before != NULL;
}

static int compare_ranks(const void *a, const void *b, void *suite_path)
{
    return rank(*(Change *const *)a, suite_path) - rank(*(Change *const *)b, suite_path);
}

bool edits_commit(Edits *edits, GError **error)
{
    g_ptr_array_sort_with_data(edits->list, compare_ranks, edits->suite_path);
    sigset_t all, previous;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous);
    bool done = true;
    for (guint i = 0; done && i < edits->list->len; i++)
        done = stage(edits, edits->list->pdata[i], error);
    done = done && rename_all(edits->list, error);
    remove_temporaries(edits);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    return done;
}
