#include "sandbox/launch.h"

#include "sandbox/identity.h"
#include "sandbox/landlock.h"
#include "sandbox/namespaces.h"
#include "sandbox/syscalls.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#define STACK_BYTES (8 * MB)
// The monitor enforces the memory limit. This only stops a program that outruns it.
#define ADDRESS_SPACE_EXTRA_BYTES (16384 * MB)
enum {
    OPEN_FILES_MAX = 256,
    SHARED_USER_SLACK = 64,
};

// The kernel counts processes by user: within a user namespace from Linux 5.14 on, else on the
// whole host, where the user's other processes have to be allowed for.
static rlim_t process_limit(const Box *box, int64_t processes)
{
    if (box->layers & LAYER_OTHER_USER || processes == 1)
        return processes;
    struct utsname system;
    uname(&system);
    if (box->layers & LAYER_NAMESPACES && strverscmp(system.release, "5.14") >= 0)
        return processes + 1; // the supervisor
    struct sysinfo host;
    sysinfo(&host);
    return processes + host.procs + SHARED_USER_SLACK;
}

// The host's own hard limits cannot be raised. Below `needed` they would fail an honest program.
static bool set_limits(const Box *box, const Command *command)
{
    const Limits *limits = &command->limits;
    int64_t cpu_s = limits->cpu_ms / 1000 + 2;
    int64_t address_space = command->vast_address_space
                                ? (int64_t)RLIM_INFINITY
                                : limits->memory_bytes + ADDRESS_SPACE_EXTRA_BYTES;
    // A compiler's memory limit is only a ceiling, which a smaller host may lower.
    int64_t needed_bytes =
        2 * MIN(limits->memory_bytes, command->vast_address_space ? 512 * MB : G_MAXINT64);
    const struct {
        int resource;
        rlim_t value, needed;
    } table[] = {
        {RLIMIT_CPU, cpu_s, cpu_s},
        {RLIMIT_AS, address_space, needed_bytes},
        {RLIMIT_STACK, STACK_BYTES, STACK_BYTES},
        {RLIMIT_FSIZE, command_file_bytes(command), MAX(limits->output_bytes, MB)},
        {RLIMIT_NOFILE, OPEN_FILES_MAX, OPEN_FILES_MAX},
        {RLIMIT_NPROC, process_limit(box, limits->processes), 0},
        {RLIMIT_CORE, 1, 0}, // unlike 0, this also stops a dump that is piped to a crash reporter
    };
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        struct rlimit limit;
        if (getrlimit(table[i].resource, &limit) != 0)
            return false;
        rlim_t allowed = MAX(limit.rlim_max, table[i].needed);
        limit.rlim_cur = limit.rlim_max = MIN(table[i].value, allowed);
        if (setrlimit(table[i].resource, &limit) != 0)
            return false;
    }
    return true;
}

// Returns the step that failed, with errno set, or NULL.
static const char *confine(const Box *box, const Command *command, const int streams[3])
{
    for (int stream = 0; stream < 3; stream++)
        if (dup2(streams[stream], stream) < 0)
            return "connect its input and output";
    if (setsid() < 0 || chdir(BOX_WORK) != 0)
        return "enter its folder";
    if (!identity_assume(box))
        return "drop its privileges";
    if (box->layers & LAYER_LANDLOCK && !landlock_enforce(box))
        return "apply Landlock";
    if ((box->layers & (LAYER_SECCOMP | LAYER_NAMESPACES)) == LAYER_SECCOMP &&
        !syscalls_guard_shared_host(box))
        return "filter its system calls";
    if (!set_limits(box, command))
        return "give it its limits, which are above this host's (see ulimit -Ha)";

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    return NULL;
}

static GStrv environment_for(const Box *box, const Command *command)
{
    g_autofree char *home = g_strconcat("HOME=", box->path, "/" BOX_WORK, NULL);
    g_autofree char *temporary = g_strconcat("TMPDIR=", box->path, "/" BOX_WORK, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "PATH=" LAUNCH_PATH, "LANG=C.UTF-8", "TZ=UTC",
                            "PYTHONHASHSEED=0", home, temporary, NULL);
    g_strv_builder_addv(builder, (const char **)command->environment);
    return g_strv_builder_end(builder);
}

// The child shares the supervisor's memory until it executes, and leaves its failure here.
typedef struct {
    const char *step;
    int number;
} Failed;

// vfork() copies no page table, which is most of what keeps a case nearly as cheap as a bare spawn.
// Its usual dangers do not arise: the supervisor has one thread and no signal handler.
static pid_t start(const Box *box, const Command *command, const int streams[3], const char *path,
                   char **environment, volatile Failed *failed)
{
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0) {
        failed->step = confine(box, command, streams);
        if (!failed->step)
            execve(path, (char *const *)command->argv, environment);
        failed->number = errno;
        _exit(127);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (child < 0)
        failed->number = errno;
    return child;
}

pid_t launch(const Box *box, const Command *command, const int streams[3], int *not_started,
             GError **error)
{
    const char *name = command->argv[0];
    g_autofree char *found = strchr(name, '/') ? NULL : sandbox_find_program(name);
    g_auto(GStrv) environment = environment_for(box, command);
    if (box->layers & LAYER_NAMESPACES)
        namespaces_reset_process_ids();

    Failed failed = {0};
    pid_t child = start(box, command, streams, found ? found : name, environment, &failed);
    // Why else a file cannot be executed may be up to whoever wrote it.
    bool host_is_short = failed.number == EAGAIN || failed.number == ENOMEM ||
                         failed.number == EMFILE || failed.number == ENFILE || failed.number == EIO;
    if (child > 0 && !failed.step && !host_is_short) {
        *not_started = failed.number;
        return child;
    }
    if (child > 0)
        waitpid(child, NULL, 0);
    fail(error, FAULT_HOST, "cannot run %s: cannot %s: %s", name,
         failed.step ? failed.step : "start it", g_strerror(failed.number));
    return -1;
}
