#include "host/user_cache.h"

#include "base/disk.h"
#include "system/disk_space.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    ENTRIES_MAX = 6, // of up to about 30 MB each
};

static char *cache_folder(void)
{
    const char *cache = g_getenv("XDG_CACHE_HOME");
    const char *home = g_getenv("HOME");
    if (cache && g_path_is_absolute(cache))
        return g_build_filename(cache, "pegmark", "headers", NULL);
    if (home && g_path_is_absolute(home))
        return g_build_filename(home, ".cache", "pegmark", "headers", NULL);
    return NULL;
}

// An entry's date is that of its last use.
static void evict_oldest(const char *cache)
{
    for (bool too_many = true; too_many;) {
        g_autoptr(GDir) entries = g_dir_open(cache, 0, NULL);
        g_autofree char *oldest = NULL;
        time_t oldest_time = 0;
        int count = 0;
        for (const char *name; entries && (name = g_dir_read_name(entries)); count++) {
            g_autofree char *path = g_build_filename(cache, name, NULL);
            struct stat status;
            if (lstat(path, &status) == 0 && (!oldest || status.st_mtime < oldest_time)) {
                g_free(oldest);
                oldest = g_steal_pointer(&path);
                oldest_time = status.st_mtime;
            }
        }
        too_many = count > ENTRIES_MAX && oldest && disk_remove(AT_FDCWD, oldest);
    }
}

// What another user could write might put their code into every program.
static bool is_own(int entry)
{
    struct stat status;
    return fstat(entry, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 022);
}

int user_cache_open(const char *key, char **path, bool *is_new)
{
    g_autofree char *cache = cache_folder();
    if (!cache || g_mkdir_with_parents(cache, 0700) != 0)
        return -1;
    *path = g_build_filename(cache, key, NULL);
    *is_new = mkdir(*path, 0755) == 0;
    if (*is_new)
        evict_oldest(cache);
    int entry = open(*path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (entry >= 0 && is_own(entry)) {
        futimens(entry, NULL);
        return entry;
    }
    if (entry >= 0)
        close(entry);
    return -1;
}
