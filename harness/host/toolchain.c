#include "host/toolchain.h"

#include "base/digest.h"
#include "base/version.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

// Part of every store key, as the version is. Raise it when a change between releases alters what
// the sandbox lets a program do, or what an outcome holds.
#define RUNS_REVISION "3"

// A package leaves a trace near the top of these. What is installed by hand may lie deeper.
static const struct {
    const char *path;
    int depth;
} folders[] = {
    {"/usr/bin", 1},         {"/usr/include", 2},       {"/usr/lib", 2},
    {"/usr/lib64", 1},       {"/usr/share/java", 1},    {"/usr/lib/python3/dist-packages", 1},
    {"/usr/local/bin", 1},   {"/usr/local/include", 8}, {"/usr/local/lib", 3},
    {"/usr/local/lib64", 3}, {"/usr/local/share", 2},
};

enum {
    PYTHON_PACKAGES_DEPTH = 5, // as in lib/python3.11/site-packages/numpy/version.py
};

// A sum, so that the order of a listing does not count. Folders' dates are each machine's own.
static uint64_t sum_folder(int parent, const char *name, int depth)
{
    int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *folder = descriptor < 0 ? NULL : fdopendir(descriptor);
    uint64_t sum = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat status;
        if (*entry->d_name == '.' || g_str_equal(entry->d_name, "__pycache__") ||
            fstatat(descriptor, entry->d_name, &status, 0) != 0)
            continue;
        uint64_t content = !S_ISDIR(status.st_mode)
                               ? (uint64_t)status.st_size * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) +
                                     status.st_mtim.tv_nsec + ((uint64_t)status.st_mtime << 30)
                           : depth > 1 ? sum_folder(descriptor, entry->d_name, depth - 1)
                                       : 0;
        sum += (content + 1) * (2 * (uint64_t)g_str_hash(entry->d_name) + 1);
    }
    if (folder)
        closedir(folder);
    return sum;
}

bool toolchain_takes_shortcuts(void)
{
    return !*(g_getenv(NO_SHORTCUTS_VARIABLE) ?: "");
}

char *toolchain_of_system(void)
{
    if (g_getenv(TOOLCHAIN_VARIABLE))
        return g_strdup(g_getenv(TOOLCHAIN_VARIABLE));
    Digest *digest = digest_new();
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        digest_add_number(digest, (int64_t)sum_folder(AT_FDCWD, folders[i].path, folders[i].depth));
    g_autofree char *python = isolation_python_environment();
    if (python)
        digest_add_number(digest, (int64_t)sum_folder(AT_FDCWD, python, PYTHON_PACKAGES_DEPTH));
    return digest_finish(digest);
}

// What a program can do with the host's files in view is another run.
char *toolchain_describe(Layers layers)
{
    g_autofree char *system = toolchain_of_system();
    return g_strdup_printf(PEGMARK_VERSION "." RUNS_REVISION " %s %s%s", system,
                           layers & LAYERS_HIDING_FILES ? "hidden" : "in view",
                           toolchain_takes_shortcuts() ? "" : " plain");
}
