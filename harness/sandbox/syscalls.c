#include "sandbox/syscalls.h"

#include "sandbox/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#define NEW_NAMESPACES                                                                             \
    (CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |     \
     CLONE_NEWCGROUP)
#define REFUSE SCMP_ACT_ERRNO(EPERM)

// The kernel ignores the upper half of an int argument, so a filter has to as well.
#define INT_IS(index, value) SCMP_CMP64(index, SCMP_CMP_MASKED_EQ, 0xffffffff, value)

static const char ordinary_calls[] =
    // files
    "access chdir close close_range copy_file_range creat dup dup2 dup3 faccessat faccessat2 "
    "fadvise64 fchdir fcntl fdatasync flock fstat fstatfs fsync ftruncate getcwd getdents64 ioctl "
    "link linkat lseek lstat mkdir mkdirat newfstatat open openat pread64 preadv pwrite64 pwritev "
    "read readlink readlinkat readv rename renameat renameat2 rmdir sendfile stat statfs statx "
    "symlink symlinkat truncate umask unlink unlinkat write writev "
    "chmod fchmod fchmodat chown fchown fchownat utimensat "
    // waiting
    "epoll_create1 epoll_ctl epoll_pwait epoll_wait eventfd2 pipe pipe2 poll ppoll pselect6 select "
    "recvfrom recvmsg sendmsg sendto shutdown getsockname getsockopt futex sched_yield pause "
    // memory
    "brk madvise membarrier mincore mmap mprotect mremap msync munmap "
    // processes
    "arch_prctl execve exit exit_group fork vfork wait4 waitid prctl rseq set_robust_list "
    "set_tid_address setpgid setsid setrlimit getrlimit getrusage sched_getaffinity getcpu "
    "getpriority getpid getppid gettid getpgid getpgrp getsid getuid geteuid getresuid getgid "
    "getegid getresgid getgroups sysinfo uname getrandom "
    // signals
    "kill tgkill tkill rt_sigaction rt_sigpending rt_sigprocmask rt_sigreturn rt_sigsuspend "
    "rt_sigtimedwait sigaltstack restart_syscall "
    // time
    "alarm clock_getres clock_gettime clock_nanosleep getitimer gettimeofday nanosleep setitimer "
    "time times timer_create timer_delete timer_settime timerfd_create timerfd_settime "
    // The supervisor's own. They need a capability that no command has, or only take rights away.
    "mount umount2 capset setgroups setresgid setresuid seccomp landlock_add_rule "
    "landlock_create_ruleset landlock_restrict_self";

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

static scmp_filter_ctx ordinary_filter(void)
{
    // ENOSYS, so that a C library that tries a newer call falls back on the older one.
    scmp_filter_ctx filter = filter_new(SCMP_ACT_ERRNO(ENOSYS));
    add_all(filter, SCMP_ACT_ALLOW, ordinary_calls);
    add_all(filter, REFUSE, "socket");
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1,
                     SCMP_A0_64(SCMP_CMP_MASKED_EQ, NEW_NAMESPACES, 0));
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(prlimit64), 1, INT_IS(0, 0));
    // Runtimes use a connected pair as a pipe. A datagram pair could be aimed elsewhere.
    static const int connected[] = {SOCK_STREAM, SOCK_SEQPACKET};
    for (size_t i = 0; i < G_N_ELEMENTS(connected); i++)
        seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(socketpair), 2, INT_IS(0, AF_UNIX),
                         SCMP_A1_64(SCMP_CMP_MASKED_EQ, 0xf, connected[i]));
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

GBytes *syscalls_ordinary(void)
{
    static GBytes *compiled;
    if (!compiled)
        compiled = compile(ordinary_filter());
    return compiled;
}

bool syscalls_enforce(GBytes *compiled)
{
    size_t size;
    g_autofree struct sock_filter *code = g_bytes_unref_to_data(g_bytes_ref(compiled), &size);
    struct sock_fprog program = {(unsigned short)(size / sizeof *code), code};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}

static void guard_signals(scmp_filter_ctx filter)
{
    static const int senders[] = {SCMP_SYS(kill), SCMP_SYS(tgkill), SCMP_SYS(tkill)};
    for (size_t i = 0; i < G_N_ELEMENTS(senders); i++)
        seccomp_rule_add(filter, REFUSE, senders[i], 1, SCMP_A0_64(SCMP_CMP_NE, getpid()));
    // The owner of a descriptor gets a signal when it is ready.
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(fcntl), 1, INT_IS(1, F_SETOWN));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(fcntl), 1, INT_IS(1, F_SETOWN_EX));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(ioctl), 1, INT_IS(1, FIOSETOWN));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(ioctl), 1, INT_IS(1, SIOCSPGRP));
}

// Landlock does not cover modes and dates at all, nor truncation in its first versions.
static void guard_files(scmp_filter_ctx filter)
{
    add_all(filter, REFUSE, "chmod fchmod fchmodat chown fchown fchownat utimensat truncate");
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(open), 1,
                     SCMP_A1_64(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
    seccomp_rule_add(filter, REFUSE, SCMP_SYS(openat), 1,
                     SCMP_A2_64(SCMP_CMP_MASKED_EQ, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC));
}

bool syscalls_guard_shared_host(const Box *box)
{
    scmp_filter_ctx filter = filter_new(SCMP_ACT_ALLOW);
    // All its processes stay in one group, which one signal ends.
    add_all(filter, REFUSE, "setsid setpgid");
    if (!(box->layers & LAYER_OTHER_USER)) {
        if (box->layers & LAYER_LANDLOCK)
            guard_files(filter);
        if (!(box->layers & LAYER_LANDLOCK) || landlock_version() < LANDLOCK_WITH_SIGNALS)
            guard_signals(filter);
    }
    return load(filter);
}

int syscalls_intercept_reads(void)
{
    scmp_filter_ctx filter = filter_new(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(read), 1, INT_IS(0, STDIN_FILENO));
    seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(readv), 1, INT_IS(0, STDIN_FILENO));
    // Python's input() moves its prompt to stderr if isatty(0). C's stdio does not ask this way.
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOTTY), SCMP_SYS(ioctl), 1, INT_IS(0, STDIN_FILENO));
    int listener = seccomp_load(filter) == 0 ? seccomp_notify_fd(filter) : -1;
    seccomp_release(filter);
    return listener;
}
