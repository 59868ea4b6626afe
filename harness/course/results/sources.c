#include "course/results/sources.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/system/transaction.h"
#include "course/results/folder.h"
#include "grade/submission/role.h"

#include <unistd.h>

// The names of the files that were written, each ended by NUL.
#define MANIFEST ".pegmark-sources"
#define MANIFEST_MAX_BYTES (256 * MB)

bool sources_check_folder(const char *folder, const char *class, GError **error)
{
    g_autofree char *resolved = disk_resolve(folder);
    g_autofree char *resolved_class = disk_resolve(class);
    g_autofree char *manifest = g_build_filename(folder, MANIFEST, NULL);
    if (disk_is_within(resolved, resolved_class))
        return fail(error, FAULT_CALLER,
                    "%s would be taken for a submission in %s; choose another --sources", folder,
                    class);
    return (*folder && (access(folder, F_OK) != 0 || access(manifest, F_OK) == 0 ||
                        transaction_left_only_debris(folder))) ||
           fail(error, FAULT_CALLER,
                "`%s` is in use for something else; give --sources a new or empty folder", folder);
}

// A student whose files cannot be read has no score, and is reported for that.
static bool put_student(Transaction *transaction, const Roster *roster, const Student *student,
                        GHashTable *written, GString *manifest, GError **error)
{
    g_autoptr(Submission) submission = roster_load(roster, student, NULL);
    g_autofree char *stem = results_file_stem(student->id);
    for (size_t i = 0; submission && i < fileset_count(submission->files); i++) {
        const File *file = fileset_at(submission->files, i);
        if (role_of(file->name) != ROLE_SOURCE)
            continue;
        char *name = g_build_filename(stem, file->name, NULL);
        g_hash_table_add(written, name);
        g_string_append_len(manifest, name, (gssize)strlen(name) + 1);
        if (!transaction_write(transaction, name, slice_of_bytes(file->content), 0600, FILE_DERIVED,
                               error))
            return false;
    }
    return true;
}

static GPtrArray *outdated_names(const char *folder, GHashTable *written)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL);
    g_autoptr(GBytes) bytes = disk_read(path, MANIFEST_MAX_BYTES, NULL);
    Slice list = slice_of_bytes(bytes);
    for (size_t at = 0; at < list.length;) {
        g_autofree char *name =
            g_strndup(list.data + at, strnlen(list.data + at, list.length - at));
        at += strlen(name) + 1;
        if (fileset_name_is_safe(name) && !g_hash_table_contains(written, name))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names;
}

// A tool would take an empty folder for a student.
static void remove_empty_folders(const char *folder, char *name)
{
    for (char *slash; (slash = strrchr(name, '/'));) {
        *slash = '\0';
        g_autofree char *path = g_build_filename(folder, name, NULL);
        rmdir(path);
    }
}

bool sources_write(const char *folder, const Roster *roster, GError **error)
{
    g_autoptr(Transaction) transaction = transaction_new(folder);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) manifest = g_string_new(NULL);
    for (guint i = 0; i < roster->students->len; i++)
        if (!put_student(transaction, roster, roster->students->pdata[i], written, manifest, error))
            return false;
    g_autoptr(GPtrArray) outdated = outdated_names(folder, written);
    for (guint i = 0; i < outdated->len; i++)
        transaction_remove(transaction, outdated->pdata[i]);
    if (!transaction_write(transaction, MANIFEST, (Slice){manifest->str, manifest->len}, 0600,
                           FILE_DERIVED, error) ||
        !transaction_commit(transaction, error))
        return false;
    for (guint i = 0; i < outdated->len; i++)
        remove_empty_folders(folder, outdated->pdata[i]);
    return true;
}
