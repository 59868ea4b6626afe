// GLib and libarchive can look users and groups up, which in a static program loads the
// host's own modules and may crash. Pegmark needs no such answer, so here nobody is ever found.
#include <grp.h>
#include <pwd.h>
#include <stddef.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int getpwnam_r(const char *name, struct passwd *entry, char *room, size_t size,
               struct passwd **found)
{
    *found = NULL;
    return 0;
}

int getpwuid_r(uid_t id, struct passwd *entry, char *room, size_t size, struct passwd **found)
{
    *found = NULL;
    return 0;
}

struct passwd *getpwuid(uid_t id)
{
    return NULL;
}

int getgrgid_r(gid_t id, struct group *entry, char *room, size_t size, struct group **found)
{
    *found = NULL;
    return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
