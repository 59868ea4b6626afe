#include "run/sandbox/syscalls.h"

#include "run/sandbox/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define REFUSE SCMP_ACT_ERRNO(EPERM)

// The kernel ignores the upper half of an int argument, so a filter has to as well.
#define INT_IS(index, value) SCMP_CMP64(index, SCMP_CMP_MASKED_EQ, 0xffffffff, value)

static const char ordinary_calls[] =
    // files
    "access chdir close close_range copy_file_range creat dup dup2 dup3 faccessat faccessat2 "
    "fadvise64 fchdir fcntl fdatasync flock fstat fstatfs fsync ftruncate getcwd getdents64 lseek "
    "getdents "
    "lstat mkdir mkdirat mknod mknodat newfstatat pread64 preadv preadv2 pwrite64 pwritev pwritev2 "
    "readlink readlinkat rmdir sendfile splice stat statfs statx symlink symlinkat tee umask write "
    "writev "
    // waiting
    "epoll_create epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 pipe pipe2 poll ppoll "
    "pselect6 select recvfrom recvmsg sendmsg sendto shutdown getsockname getsockopt getpeername "
    "futex sched_yield pause "
    // memory
    "brk madvise membarrier mincore mmap mprotect mremap msync munmap "
    // processes
    "arch_prctl capget execve exit exit_group wait4 waitid prctl rseq set_robust_list "
    "set_tid_address setpgid setrlimit getrlimit getrusage sched_getaffinity sched_getparam "
    "sched_getscheduler sched_get_priority_max sched_get_priority_min getcpu getpriority getpid "
    "getppid gettid getpgid getpgrp getsid getuid geteuid getresuid getgid getegid getresgid "
    "getgroups sysinfo uname getrandom "
    // signals
    "rt_sigaction rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait "
    "sigaltstack signalfd4 restart_syscall "
    // time
    "alarm clock_getres clock_gettime clock_nanosleep getitimer gettimeofday nanosleep setitimer "
    "time times timer_create timer_delete timer_getoverrun timer_gettime timer_settime "
    "timerfd_create timerfd_gettime timerfd_settime";

// They need a capability that no command has, or only take rights away.
#define SUPERVISOR_CALLS                                                                           \
    "mount umount2 capset setgroups setresgid setresuid seccomp landlock_add_rule "                \
    "landlock_create_ruleset landlock_restrict_self setsid"

// Without namespaces these would reach the host, so the supervisor has a say in them.
#define OPENING_CALLS "open openat unlink unlinkat"
#define MOVING_CALLS "link linkat rename renameat renameat2"
#define ATTRIBUTE_CALLS "chmod fchmod fchmodat chown fchown fchownat utimensat truncate"
#define SIGNAL_CALLS "kill tgkill tkill rt_sigqueueinfo rt_tgsigqueueinfo"
#define SYSTEM_V_CALLS                                                                             \
    "shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl"

#define QUEUE_CALLS "mq_open mq_unlink mq_timedsend mq_timedreceive mq_getsetattr"

// Copying a file asks for these, and goes on only if the file system has none.
#define EXTENDED_ATTRIBUTE_CALLS                                                                   \
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr "   \
    "removexattr lremovexattr fremovexattr"

// A name that this architecture lacks is passed over.
static void add_all(scmp_filter_ctx filter, uint32_t action, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        int number = seccomp_syscall_resolve_name(*name);
        if (number >= 0)
            seccomp_rule_add(filter, action, number, 0);
    }
}

static scmp_filter_ctx filter_new(uint32_t otherwise)
{
    scmp_filter_ctx filter = seccomp_init(otherwise);
    seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS));
    return filter;
}

static bool load(scmp_filter_ctx filter)
{
    bool loaded = seccomp_load(filter) == 0;
    seccomp_release(filter);
    return loaded;
}

// A probe's model allows no process, and its filter is inherited so as to try whether one loads.
bool syscalls_are_intercepted(Layers layers, const Command *model)
{
    return layers & LAYER_INTERCEPTION && model->limits.processes > 0 &&
           (streams_are_typed(model->streams) || !(layers & LAYER_NAMESPACES));
}

bool syscalls_allow_ipc(const Command *model)
{
    return model->limits.processes > 1 && !model->is_build;
}

// Without namespaces: whether only a filter keeps a command from the user's other files' modes and
// dates, and from signalling their other processes.
static bool must_guard_files(Layers layers)
{
    return (layers & (LAYERS_HIDING_FILES | LAYER_OTHER_USER)) == LAYER_LANDLOCK;
}

static bool must_guard_signals(Layers layers)
{
    return !(layers & (LAYER_NAMESPACES | LAYER_OTHER_USER)) &&
           (!(layers & LAYER_LANDLOCK) || landlock_version() < LANDLOCK_WITH_SIGNALS);
}

static uint32_t intercept_if(bool condition)
{
    return condition ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW;
}

static void add_calls_on_own_process(scmp_filter_ctx filter)
{
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 1, INT_IS(0, 0));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(sched_setaffinity), 1, INT_IS(0, 0));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(setpriority), 2, INT_IS(0, PRIO_PROCESS),
                     INT_IS(1, 0));
    // In any other mode it takes room beyond the limit on a file's size.
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(fallocate), 1, INT_IS(1, 0));
    // Runtimes use a connected pair as a pipe. A datagram pair could be aimed elsewhere.
    static const int connected[] = {SOCK_STREAM, SOCK_SEQPACKET};
    for (size_t i = 0; i < G_N_ELEMENTS(connected); i++)
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(socketpair), 2, INT_IS(0, AF_UNIX),
                         SCMP_A1_64(SCMP_CMP_MASKED_EQ, 0xf, connected[i]));
}

static void add_calls_on_stdin(scmp_filter_ctx filter, bool on_terminal)
{
    static const int calls[] = {SCMP_SYS(read), SCMP_SYS(readv), SCMP_SYS(ioctl)};
    struct scmp_arg_cmp of_stdin = SCMP_A0_64(SCMP_CMP_EQ, STDIN_FILENO);
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, calls[i], on_terminal,
                         SCMP_A0_64(SCMP_CMP_NE, STDIN_FILENO));
    if (!on_terminal)
        return;
    seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(read), 1, of_stdin);
    seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(readv), 1, of_stdin);
    // Python's input() moves its prompt to stderr if isatty(0). C's stdio does not ask this way,
    // and Java asks only how much there is to read.
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(ioctl), 2, of_stdin,
                     SCMP_A1_64(SCMP_CMP_EQ, FIONREAD));
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOTTY), SCMP_SYS(ioctl), 2, of_stdin,
                     SCMP_A1_64(SCMP_CMP_NE, FIONREAD));
}

static scmp_filter_ctx filter_for(Layers layers, const Command *model)
{
    bool intercepts = syscalls_are_intercepted(layers, model);
    bool on_terminal = intercepts && streams_are_typed(model->streams);
    bool stands_in = intercepts && !(layers & LAYER_NAMESPACES);
    // ENOSYS, so that a C library that tries a newer call falls back on the older one. On a
    // terminal the supervisor gives that answer, and notes the call.
    scmp_filter_ctx filter = filter_new(on_terminal ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(ENOSYS));
    add_all(filter, SCMP_ACT_ALLOW, ordinary_calls);
    add_all(filter, SCMP_ACT_ERRNO(ENOTSUP), EXTENDED_ATTRIBUTE_CALLS);
    add_all(filter, SCMP_ACT_ALLOW, intercepts ? stands_in ? "" : "setsid" : SUPERVISOR_CALLS);
    add_calls_on_own_process(filter);
    add_calls_on_stdin(filter, on_terminal);
    if (!on_terminal) {
        add_all(filter, REFUSE, "socket");
        add_all(filter, SCMP_ACT_ALLOW, "fork vfork");
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1,
                         SCMP_A0_64(SCMP_CMP_MASKED_EQ, NEW_NAMESPACES, 0));
    }

    add_all(filter, intercept_if(stands_in && !model->is_build), OPENING_CALLS);
    add_all(filter, intercept_if(stands_in), MOVING_CALLS);
    add_all(filter, intercept_if(stands_in && must_guard_files(layers)), ATTRIBUTE_CALLS);
    add_all(filter, intercept_if(stands_in && must_guard_signals(layers)), SIGNAL_CALLS);
    // Each of these layers keeps a tracer among the processes of its own run.
    bool confines_tracing = layers & (LAYER_NAMESPACES | LAYER_LANDLOCK | LAYER_OTHER_USER);
    if (model->traces_itself && (confines_tracing || stands_in))
        add_all(filter, intercept_if(!confines_tracing), "ptrace");
    if (syscalls_allow_ipc(model) && (stands_in || layers & LAYER_NAMESPACES)) {
        add_all(filter, intercept_if(stands_in), SYSTEM_V_CALLS);
        add_all(filter, SCMP_ACT_ALLOW,
                stands_in ? "shmdt memfd_create" : "shmdt memfd_create " QUEUE_CALLS);
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(unshare), 1,
                         SCMP_A0_64(SCMP_CMP_EQ, CLONE_NEWIPC));
    }
    return filter;
}

static GBytes *compile(scmp_filter_ctx filter)
{
    int file = memfd_create("filter", MFD_CLOEXEC);
    g_autoptr(GMappedFile) code =
        seccomp_export_bpf(filter, file) == 0 ? g_mapped_file_new_from_fd(file, FALSE, NULL) : NULL;
    seccomp_release(filter);
    close(file);
    return code ? g_mapped_file_get_bytes(code) : NULL;
}

GBytes *syscalls_filter(Layers layers, const Command *model)
{
    static GBytes *compiled[LAYERS_ALL + 1][2][2][2][2][2];
    bool intercepts = syscalls_are_intercepted(layers, model);
    GBytes **filter =
        &compiled[layers][intercepts][streams_are_typed(model->streams)]
                 [intercepts && model->is_build][syscalls_allow_ipc(model)][model->traces_itself];
    return *filter = *filter ?: compile(filter_for(layers, model));
}

static struct sock_fprog program_of(GBytes *filter)
{
    Slice code = slice_of_bytes(filter);
    return (struct sock_fprog){(unsigned short)(code.length / sizeof(struct sock_filter)),
                               (void *)code.data};
}

bool syscalls_enforce(GBytes *filter)
{
    struct sock_fprog program = program_of(filter);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

int syscalls_enforce_and_listen(GBytes *filter)
{
    struct sock_fprog program = program_of(filter);
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                        &program);
}

// In a child, since a filter cannot be taken off. SECCOMP_IOCTL_NOTIF_ADDFD, of Linux 5.9, is the
// newest thing that calls.c uses, and a kernel that knows it finds no call with this id.
bool syscalls_can_intercept(void)
{
    pid_t child = fork();
    if (child == 0) {
        struct sock_filter allow = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
        int listener = syscalls_enforce_and_listen(g_bytes_new_static(&allow, sizeof allow));
        ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &(struct seccomp_notif_addfd){0});
        _exit(listener < 0 || errno != ENOENT);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static void guard_signals(scmp_filter_ctx filter, bool are_intercepted)
{
    g_auto(GStrv) senders = g_strsplit(are_intercepted ? "" : SIGNAL_CALLS, " ", -1);
    for (char **name = senders; *name; name++)
        seccomp_rule_add(filter, REFUSE, seccomp_syscall_resolve_name(*name), 1,
                         SCMP_A0_64(SCMP_CMP_NE, getpid()));
    // The owner of a descriptor gets a signal when it is ready.
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(fcntl), 1, INT_IS(1, F_SETOWN));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(fcntl), 1, INT_IS(1, F_SETOWN_EX));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(ioctl), 1, INT_IS(1, FIOSETOWN));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(ioctl), 1, INT_IS(1, SIOCSPGRP));
}

// Landlock does not cover modes and dates at all, nor truncation in its first versions.
static void guard_files(scmp_filter_ctx filter, bool are_intercepted)
{
    add_all(filter, REFUSE, are_intercepted ? "" : ATTRIBUTE_CALLS);
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(open), 1,
                     SCMP_A1_64(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(openat), 1,
                     SCMP_A2_64(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
}

bool syscalls_guard_shared_host(const Box *box)
{
    scmp_filter_ctx filter = filter_new(SCMP_ACT_ALLOW);
    bool are_intercepted = syscalls_are_intercepted(box->layers, box->model);
    // All its processes stay in one session, by which they are measured.
    add_all(filter, REFUSE, are_intercepted ? "" : "setsid");
    if (must_guard_files(box->layers))
        guard_files(filter, are_intercepted);
    if (must_guard_signals(box->layers))
        guard_signals(filter, are_intercepted);
    return load(filter);
}
