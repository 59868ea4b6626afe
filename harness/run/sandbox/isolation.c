#include "run/sandbox/isolation.h"

#include "base/disk.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

// Not all of /usr, since /usr/src/app is where container images like to keep a course's files.
static const struct {
    const char *folder;
    const char *names[12];
} system_table[] = {
    {"/", {"bin", "lib", "lib64"}},
    {"/usr", {"bin", "include", "lib", "lib64", "libexec", "share", "*-linux-*"}},
    {"/usr/local", {"bin", "include", "lib", "lib64", "libexec", "share"}},
    {"/etc",
     {"alternatives", "ld.so.cache", "java*", "python3*", "crypto-policies", "fpc*.cfg", "mono",
      "perl", "php", "R"}},
    {"/etc/ssl", {"openssl.cnf"}},
};

GStrv isolation_system_paths(void)
{
    GPtrArray *paths = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(system_table); i++) {
        g_autoptr(GDir) folder = g_dir_open(system_table[i].folder, 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));)
            for (const char *const *wanted = system_table[i].names; *wanted; wanted++)
                if (fnmatch(*wanted, name, 0) == 0)
                    g_ptr_array_add(paths, g_build_filename(system_table[i].folder, name, NULL));
    }
    g_ptr_array_add(paths, NULL);
    return (GStrv)g_ptr_array_free(paths, FALSE);
}

bool isolation_is_public(const char *path)
{
    g_autofree char *remaining = disk_resolve(path);
    mode_t needed = S_IROTH | S_IXOTH;
    for (char *end = remaining + strlen(remaining); end > remaining;
         end = strrchr(remaining, '/')) {
        *end = '\0';
        struct stat status;
        if (stat(remaining, &status) == 0 && !(status.st_mode & needed))
            return false;
        needed = S_IXOTH;
    }
    return true;
}

static bool is_system_path(const char *path, GStrv system_paths)
{
    g_autofree char *resolved = disk_resolve(path);
    for (; *system_paths; system_paths++)
        if (disk_is_within(resolved, *system_paths))
            return true;
    return false;
}

const char *isolation_find_exposed(Layers layers, const GPtrArray *paths)
{
    g_auto(GStrv) system_paths = isolation_system_paths();
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        bool in_view = !(layers & LAYERS_HIDING_FILES) || is_system_path(path, system_paths);
        if (in_view && (!(layers & LAYER_OTHER_USER) || isolation_is_public(path)))
            return path;
    }
    return NULL;
}
