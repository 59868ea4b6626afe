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

// A program has a /tmp of its own. An environment can be shown elsewhere, but not what it links to.
char *isolation_python_environment(void)
{
    const char *active = g_getenv("VIRTUAL_ENV");
    g_autofree char *folder = active && *active ? disk_resolve(active) : NULL;
    g_autofree char *python = g_strconcat(folder ?: "", "/bin/python3", NULL);
    g_autofree char *target = disk_resolve(python);
    return folder && (disk_is_within(target, folder) || !disk_is_within(target, "/tmp")) &&
                   g_file_test(python, G_FILE_TEST_IS_EXECUTABLE)
               ? g_steal_pointer(&folder)
               : NULL;
}

// Its parts and those of the Python that it was made from. The folder itself may be a course's.
static void add_python_environment(GPtrArray *paths)
{
    g_autofree char *own = isolation_python_environment();
    if (!own)
        return;
    g_autofree char *link = g_strconcat(own, "/bin/python3", NULL);
    g_autofree char *python = disk_resolve(link);
    g_autofree char *programs = g_path_get_dirname(python), *base = g_path_get_dirname(programs);
    const char *const parts[][2] = {{own, "bin"},        {own, "lib"},  {own, "lib64"},
                                    {own, "pyvenv.cfg"}, {base, "bin"}, {base, "lib"}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *path = g_build_filename(parts[i][0], parts[i][1], NULL);
        bool is_shown = false;
        for (guint k = 0; k < paths->len; k++)
            is_shown |= disk_is_within(path, paths->pdata[k]);
        if (!is_shown && g_file_test(path, G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
}

char *isolation_search_path(void)
{
    g_autofree char *python = isolation_python_environment();
    return g_strconcat(python ?: "", python ? "/bin:" : "", "/usr/local/bin:/usr/bin:/bin", NULL);
}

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
    add_python_environment(paths);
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
