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

// A tool would take an empty folder for a student.
static void remove_empty_folders(const char *folder, char *name)
{
    for (char *slash; (slash = strrchr(name, '/'));) {
        *slash = '\0';
        g_autofree char *path = g_build_filename(folder, name, NULL);
        rmdir(path);
    }
}

// Makes the transaction remove the files that were written before and are not now.
static GPtrArray *remove_outdated(Transaction *transaction, const char *folder, GHashTable *written)
{
    GPtrArray *names = strings_new();
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL);
    g_autoptr(GBytes) bytes = disk_read(path, MANIFEST_MAX_BYTES, NULL);
    Slice list = slice_of_bytes(bytes);
    for (const char *name = list.data, *end;
         (end = memchr(name, '\0', list.data + list.length - name)); name = end + 1)
        if (fileset_name_is_safe(name) && !g_hash_table_contains(written, name)) {
            transaction_remove(transaction, name);
            g_ptr_array_add(names, g_strdup(name));
        }
    return names;
}

bool sources_write(const char *folder, const Roster *roster, GError **error)
{
    g_autoptr(Transaction) transaction = transaction_new(folder);
    g_autoptr(GHashTable) written = string_table_new();
    g_autoptr(GString) manifest = g_string_new(NULL);
    FOR_EACH (const Student *, student, roster->students) {
        // A student whose files cannot be read has no score, and is reported for that.
        g_autoptr(Submission) submission = roster_load(roster, student, NULL);
        g_autofree char *stem = results_file_stem(student->id);
        FOR_EACH_FILE (file, submission ? submission->files : NULL) {
            if (role_of(file->name) != ROLE_SOURCE)
                continue;
            char *name = g_build_filename(stem, file->name, NULL);
            g_hash_table_add(written, name);
            g_string_append_len(manifest, name, (gssize)strlen(name) + 1);
            if (!transaction_write(transaction, name, slice_of_bytes(file->content), 0600,
                                   FILE_DERIVED, error))
                return false;
        }
    }
    g_autoptr(GPtrArray) outdated = remove_outdated(transaction, folder, written);
    if (!transaction_write(transaction, MANIFEST, slice_of_buffer(manifest), 0600, FILE_DERIVED,
                           error) ||
        !transaction_commit(transaction, error))
        return false;
    FOR_EACH (char *, name, outdated)
        remove_empty_folders(folder, name);
    return true;
}
