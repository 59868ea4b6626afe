#include "base/system/disk_space.h"

#include <dirent.h>
#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static DIR *open_folder(int parent, const char *name)
{
    fchmodat(parent, name, 0700, AT_SYMLINK_NOFOLLOW);
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopendir(descriptor);
}

static bool remove_leaf(int parent, const char *name)
{
    return unlinkat(parent, name, 0) == 0 || errno == ENOENT ||
           unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

static const char *next_name(DIR *folder)
{
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!g_str_equal(entry->d_name, ".") && !g_str_equal(entry->d_name, ".."))
            return entry->d_name;
    return NULL;
}

// Empties the folder `name` of `top`, moving what cannot be removed at once up into `top`.
static bool hoist_contents(int top, const char *name)
{
    DIR *folder = open_folder(top, name);
    if (!folder)
        return false;
    bool emptied = true;
    for (const char *child; emptied && (child = next_name(folder));) {
        if (remove_leaf(dirfd(folder), child))
            continue;
        g_autofree char *unused_name = g_uuid_string_random();
        fchmodat(dirfd(folder), child, 0700, AT_SYMLINK_NOFOLLOW);
        emptied = renameat(dirfd(folder), child, top, unused_name) == 0;
    }
    closedir(folder);
    return emptied;
}

// A program can nest folders deeper than any path or stack reaches, so the tree is flattened
// from the top instead of walked.
bool disk_remove(int parent, const char *name)
{
    if (remove_leaf(parent, name))
        return true;
    DIR *top = open_folder(parent, name);
    if (!top)
        return false;
    for (bool progress = true; progress; rewinddir(top)) {
        progress = false;
        for (const char *child; (child = next_name(top));)
            if (remove_leaf(dirfd(top), child) ||
                (hoist_contents(dirfd(top), child) && remove_leaf(dirfd(top), child)))
                progress = true;
    }
    closedir(top);
    return remove_leaf(parent, name);
}

bool disk_has_less_than(const char *path, int64_t bytes)
{
    struct statvfs disk;
    return statvfs(path, &disk) == 0 && disk.f_blocks > 0 &&
           disk.f_bavail * disk.f_frsize < (uint64_t)bytes;
}
