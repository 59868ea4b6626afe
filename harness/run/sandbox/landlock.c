#include "run/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

// Newer than Debian 12's kernel headers.
#define ACCESS_REFER (1ULL << 13)
#define ACCESS_TRUNCATE (1ULL << 14)
#define SCOPE_SOCKETS_AND_SIGNALS 3ULL
typedef struct {
    uint64_t files, network, scoped;
} Ruleset;

#define READ_FILE (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE)
#define READ_FOLDER (READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)

int landlock_version(void)
{
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

// A path that cannot be added stays forbidden, which is the safe way to fail.
static void allow(int rules, const char *path, uint64_t access)
{
    struct landlock_path_beneath_attr rule = {access, open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

static void allow_reading(int rules, const char *path)
{
    allow(rules, path, g_file_test(path, G_FILE_TEST_IS_DIR) ? READ_FOLDER : READ_FILE);
}

static void allow_reading_the_host(int rules)
{
    static const char *const extras[] = {".",
                                         BOX_SHARED,
                                         "/dev/zero",
                                         "/dev/random",
                                         "/dev/urandom",
                                         "/proc/cpuinfo",
                                         "/proc/meminfo",
                                         "/proc/stat"};
    g_auto(GStrv) system_paths = isolation_system_paths();
    for (char **path = system_paths; *path; path++)
        allow_reading(rules, *path);
    for (size_t i = 0; i < G_N_ELEMENTS(extras); i++)
        allow_reading(rules, extras[i]);
}

bool landlock_make_rules(Box *box)
{
    int version = landlock_version();
    Ruleset handled = {
        .files = (ACCESS_REFER - 1) | (version >= LANDLOCK_WITH_MOVES ? ACCESS_REFER : 0) |
                 (version >= 3 ? ACCESS_TRUNCATE : 0),
        .scoped = version >= LANDLOCK_WITH_SIGNALS ? SCOPE_SOCKETS_AND_SIGNALS : 0,
    };
    if (box->path_rules)
        close(box->path_rules);
    box->path_rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (box->path_rules < 0)
        return false;

    if (box->layers & LAYER_NAMESPACES)
        allow_reading(box->path_rules, "/");
    else
        allow_reading_the_host(box->path_rules);
    allow(box->path_rules, "/dev/null", READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
    allow(box->path_rules, BOX_WORK, handled.files);
    return true;
}

bool landlock_enforce(const Box *box)
{
    // The rest of the host's /proc would show other commands' arguments.
    if (!(box->layers & LAYER_NAMESPACES))
        allow_reading(box->path_rules, "/proc/self");
    if (isatty(STDOUT_FILENO))
        allow(box->path_rules, "/proc/self/fd/1", LANDLOCK_ACCESS_FS_WRITE_FILE);
    return syscall(SYS_landlock_restrict_self, box->path_rules, 0) == 0;
}
