#include "run/sandbox/launch.h"

#include "run/sandbox/channel.h"
#include "run/sandbox/identity.h"
#include "run/sandbox/landlock.h"
#include "run/sandbox/namespaces.h"
#include "run/sandbox/syscalls.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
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
        // The checks of memory make each frame several times as large.
        {RLIMIT_STACK, STACK_BYTES * (command->traces_itself ? 8 : 1), STACK_BYTES},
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
    if (box->layers & LAYER_NAMESPACES && syscalls_allow_ipc(command) && unshare(CLONE_NEWIPC) != 0)
        return "give it queues and shared memory of its own";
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

// Through what coreutils' stdbuf loads into a program. `stream` is one of its variables.
static GStrv set_buffering(GStrv environment, const char *stream, const char *mode)
{
    static const char *const libraries[] = {"/usr/libexec/coreutils/libstdbuf.so",
                                            "/usr/lib/coreutils/libstdbuf.so",
                                            "/usr/lib/x86_64-linux-gnu/coreutils/libstdbuf.so"};
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++)
        if (access(libraries[i], R_OK) == 0)
            environment = g_environ_setenv(environment, "LD_PRELOAD", libraries[i], FALSE);
    return g_environ_setenv(environment, stream, mode, FALSE);
}

static GStrv environment_for(const Box *box, const Command *command)
{
    g_autofree char *work = g_strconcat(box->path, "/" BOX_WORK, NULL);
    g_autofree char *path = isolation_search_path();
    // Left to themselves, numerical libraries start a thread for each of the host's cores.
    const char *const fixed[][2] = {
        {"PATH", path},
        {"LANG", "C.UTF-8"},
        {"TZ", "UTC"},
        {"PYTHONHASHSEED", "0"},
        {"HOME", work},
        {"TMPDIR", work},
        {"USER", BOX_USER_NAME},
        {"LOGNAME", BOX_USER_NAME},
        {"OPENBLAS_NUM_THREADS", "1"},
        {"OMP_NUM_THREADS", command->limits.processes < 4 ? "1" : "4"},
    };
    GStrv environment = g_strdupv((GStrv)command->environment);
    for (size_t i = 0; i < G_N_ELEMENTS(fixed); i++)
        environment = g_environ_setenv(environment, fixed[i][0], fixed[i][1], FALSE);
    if (command->unbuffered)
        return set_buffering(environment, "_STDBUF_O", "0");
    // C then shows a prompt before it waits for a line, just as if stdin were a terminal too.
    return command->streams == STREAMS_LINKED ? set_buffering(environment, "_STDBUF_I", "L")
                                              : environment;
}

// The child's last step, since the supervisor can answer no call before the child has executed.
static bool send_listener(const Box *box, int socket)
{
    int listener = syscalls_enforce_and_listen(box->syscall_filter);
    return listener >= 0 && channel_send_descriptor(socket, listener);
}

// The child shares the supervisor's memory until it executes, and leaves its failure here.
typedef struct {
    const char *path;
    GStrv argv, environment;
    int socket; // for the listener, or -1
    const char *failed_step;
    int failure; // errno
} ChildStart;

// vfork() copies no page table, which is most of what keeps a case nearly as cheap as a bare spawn.
// Its usual dangers do not arise: the supervisor has one thread and no signal handler.
static pid_t start_child(const Box *box, const Command *command, const int streams[3],
                         volatile ChildStart *start)
{
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    pid_t child = vfork();
    if (child == 0) {
        start->failed_step = confine(box, command, streams);
        if (!start->failed_step && start->socket >= 0 && !send_listener(box, start->socket))
            start->failed_step = "filter its system calls";
        if (!start->failed_step)
            execve(start->path, start->argv, start->environment);
        start->failure = errno;
        _exit(127);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork,clang-analyzer-unix.Vfork)
    if (child < 0)
        start->failure = errno;
    return child;
}

Launched launch(const Box *box, const Command *command, const int streams[3], GError **error)
{
    const char *name = command->argv[0];
    g_autofree char *found = strchr(name, '/') ? NULL : sandbox_find_program(name);
    g_auto(GStrv) environment = environment_for(box, command);
    g_autofree char **argv =
        g_memdup2(command->argv, (g_strv_length((GStrv)command->argv) + 1) * sizeof *argv);
    argv[0] = (char *)(*command->name ? command->name : name);
    int ends[2] = {-1, -1};
    if (syscalls_are_intercepted(box->layers, box->model) &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fail_errno(error, FAULT_HOST, "cannot run %s", name);
        return (Launched){.process = -1};
    }
    if (box->layers & LAYER_NAMESPACES)
        namespaces_reset_process_ids();

    ChildStart start = {found ?: name, argv, environment, .socket = ends[1]};
    Launched launched = {start_child(box, command, streams, &start), .listener = -1};
    launched.not_started = start.failure;
    if (ends[0] >= 0) {
        launched.listener = channel_receive_descriptor(ends[0], MSG_DONTWAIT);
        close(ends[0]);
        close(ends[1]);
    }
    // Why else a file cannot be executed may be up to whoever wrote it.
    bool host_is_short = start.failure == EAGAIN || start.failure == ENOMEM ||
                         start.failure == EMFILE || start.failure == ENFILE || start.failure == EIO;
    if (launched.process > 0 && !start.failed_step && !host_is_short)
        return launched;
    if (launched.process > 0)
        waitpid(launched.process, NULL, 0);
    fail(error, FAULT_HOST, "cannot run %s: cannot %s: %s", name, start.failed_step ?: "start it",
         g_strerror(start.failure));
    return (Launched){.process = -1};
}
