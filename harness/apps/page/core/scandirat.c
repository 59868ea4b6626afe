#include <dirent.h>
#include <glib.h>
#include <unistd.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the linter sees glibc's
int scandirat(int folder, const char *name, struct dirent ***entries,
              int (*filter)(const struct dirent *),
              int (*compare)(const struct dirent **, const struct dirent **))
{
    g_autofree char *before = g_get_current_dir();
    int count = fchdir(folder) == 0 ? scandir(name, entries, filter, compare) : -1;
    return chdir(before) == 0 ? count : -1;
}
