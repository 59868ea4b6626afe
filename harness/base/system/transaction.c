#include "base/system/transaction.h"

#include "base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY ".pegmark-temporary-"

typedef struct {
    char *target;
    char *fresh;  // a temporary file with the new content, or NULL to remove the target
    char *backup; // another name for the old file, or NULL
    bool is_new;
} FileChange;

struct Transaction {
    const char *folder;
    GArray *changes;
    GHashTable *swept;       // folders
    GPtrArray *made_folders; // in the order of their making
};

static void change_clear(void *data)
{
    FileChange *change = data;
    if (change->fresh)
        unlink(change->fresh);
    if (change->backup)
        unlink(change->backup);
    FREE_ALL(change->target, change->fresh, change->backup);
}

Transaction *transaction_new(const char *folder)
{
    Transaction *transaction = g_new(Transaction, 1);
    *transaction = (Transaction){folder ?: "", g_array_new(FALSE, FALSE, sizeof(FileChange)),
                                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                 g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(transaction->changes, change_clear);
    return transaction;
}

void transaction_free(Transaction *transaction)
{
    g_array_unref(transaction->changes);
    // A folder that received a file is not empty, and so stays.
    for (guint i = transaction->made_folders->len; i > 0; i--)
        rmdir(transaction->made_folders->pdata[i - 1]);
    g_ptr_array_unref(transaction->made_folders);
    g_hash_table_unref(transaction->swept);
    g_free(transaction);
}

bool transaction_make_folder_of(Transaction *transaction, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(folder, F_OK) == 0 || g_str_equal(folder, path))
        return true;
    if (!transaction_make_folder_of(transaction, folder, error))
        return false;
    if (mkdir(folder, 0777) != 0)
        return errno == EEXIST ||
               fail_errno(error, FAULT_HOST, "cannot make the folder %s", folder);
    g_ptr_array_add(transaction->made_folders, g_steal_pointer(&folder));
    return true;
}

static void sweep_once(Transaction *transaction, const char *folder)
{
    g_autoptr(GDir) listing =
        g_hash_table_add(transaction->swept, g_strdup(folder)) ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, TEMPORARY))
            unlink(path);
    }
}

static bool fill(int descriptor, Slice content, Durability worth)
{
    FILE *file = fdopen(descriptor, "w");
    bool written = file && fwrite(content.data, 1, content.length, file) == content.length &&
                   fflush(file) == 0 && (worth == FILE_DERIVED || fsync(descriptor) == 0);
    return (file ? fclose(file) : close(descriptor)) == 0 && written;
}

bool transaction_write(Transaction *transaction, const char *name, Slice content, int mode,
                       Durability worth, GError **error)
{
    g_autofree char *path = g_build_filename(transaction->folder, name, NULL);
    if (!transaction_make_folder_of(transaction, path, error))
        return false;
    g_autofree char *target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? disk_resolve(path) : g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(target);
    sweep_once(transaction, folder);
    if (disk_holds(target, content))
        return true;

    struct stat status;
    bool is_new = stat(target, &status) != 0;
    g_autofree char *fresh = g_build_filename(folder, TEMPORARY "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(fresh, O_WRONLY | O_CLOEXEC, is_new ? mode : 0600);
    if (descriptor < 0)
        return fail_errno(error, FAULT_HOST, "cannot write %s", path);
    if (!is_new) {
        // Colleagues reach the file through its group, which is kept wherever that is allowed.
        (void)!fchown(descriptor, geteuid() == 0 ? status.st_uid : (uid_t)-1, status.st_gid);
        fchmod(descriptor, status.st_mode & 0777);
    }
    FileChange change = {g_steal_pointer(&target), g_steal_pointer(&fresh), NULL, is_new};
    g_array_append_val(transaction->changes, change);
    return fill(descriptor, content, worth) ||
           fail_errno(error, FAULT_HOST, "cannot write %s", path);
}

void transaction_remove(Transaction *transaction, const char *name)
{
    FileChange change = {.target = g_build_filename(transaction->folder, name, NULL)};
    g_array_append_val(transaction->changes, change);
}

// On a file system without hard links, a file that was replaced cannot be put back.
static bool apply(FileChange *change)
{
    g_autofree char *folder = g_path_get_dirname(change->target);
    change->backup = g_strdup_printf("%s/" TEMPORARY "%p", folder, (void *)change);
    unlink(change->backup);
    (void)!link(change->target, change->backup);
    return change->fresh ? rename(change->fresh, change->target) == 0
                         : unlink(change->target) == 0 || errno == ENOENT;
}

bool transaction_commit(Transaction *transaction, GError **error)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    FileChange *changes = (FileChange *)transaction->changes->data;
    guint made = 0;
    while (made < transaction->changes->len && apply(&changes[made]))
        made++;
    bool done = made == transaction->changes->len ||
                fail_errno(error, FAULT_HOST, "cannot write %s", changes[made].target);
    while (!done && made-- > 0)
        (void)(changes[made].is_new ? unlink(changes[made].target)
                                    : rename(changes[made].backup, changes[made].target));
    g_array_set_size(transaction->changes, 0);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return done;
}

bool transaction_left_only_debris(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!g_str_has_prefix(name, TEMPORARY) && !transaction_left_only_debris(path))
            return false;
    }
    return listing != NULL;
}
