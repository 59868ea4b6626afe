#include "base/disk.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

GBytes *disk_read(const char *path, size_t max_bytes, GError **error)
{
    struct stat status;
    char *content = NULL;
    size_t length = 0;
    g_autoptr(GError) cause = NULL;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        fail_errno(error, FAULT_CALLER, "cannot read %s", path);
    else if (!S_ISREG(status.st_mode))
        fail(error, FAULT_CALLER, "cannot read %s: it is %s", path,
             S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    else if ((size_t)status.st_size > max_bytes)
        fail(error, FAULT_CALLER, "%s is larger than the limit of %zu KB", path, max_bytes / 1024);
    else if (!g_file_get_contents(path, &content, &length, &cause))
        fail(error, FAULT_HOST, "%s", cause->message);
    else
        return g_bytes_new_take(content, length);
    return NULL;
}

bool disk_holds(const char *path, Slice content)
{
    g_autoptr(GBytes) present = disk_read(path, content.length, NULL);
    return present && slice_equal(slice_of_bytes(present), content);
}

bool disk_write(const char *path, Slice content, int mode, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail_errno(error, FAULT_HOST, "cannot make the folder %s", folder);
    g_autoptr(GError) cause = NULL;
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (g_file_set_contents_full(path, content.data, (gssize)content.length, flags, mode, &cause))
        return true;
    // Before its last colon, GLib's message is about a temporary file.
    const char *reason = g_strrstr(cause->message, ": ");
    return fail(error, FAULT_HOST, "cannot write %s: %s", path,
                reason ? reason + 2 : cause->message);
}

char *disk_resolve(const char *path)
{
    char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (real || g_str_equal(parent, path))
        return real ? real : g_strdup(path);
    g_autofree char *real_parent = disk_resolve(parent);
    g_autofree char *name = g_path_get_basename(path);
    return g_str_has_suffix(path, "/") ? g_steal_pointer(&real_parent)
                                       : g_canonicalize_filename(name, real_parent);
}

bool disk_is_within(const char *path, const char *folder)
{
    size_t length = g_str_equal(folder, "/") ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}
