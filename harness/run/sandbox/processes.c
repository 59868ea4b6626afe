#include "run/sandbox/processes.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t parent;
    Usage usage;
} Process;

static pid_t next_process(GDir *processes)
{
    for (const char *name; processes && (name = g_dir_read_name(processes));)
        if (g_ascii_isdigit(*name))
            return (pid_t)strtol(name, NULL, 10);
    return 0;
}

static char *read_entry(pid_t id, const char *entry)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", id, entry);
    char *content;
    return g_file_get_contents(path, &content, NULL, NULL) ? content : NULL;
}

static Usage read_schedule(pid_t id, const char *entry)
{
    g_autofree char *schedule = read_entry(id, entry);
    char *rest;
    int64_t running_ns = strtoll(schedule ?: "", &rest, 10), queued_ns = strtoll(rest, NULL, 10);
    return (Usage){.cpu_ms = running_ns / 1000000, .queued_ms = queued_ns / 1000000};
}

// The first thread may do nothing but wait for the one that works, as Java's does.
static int64_t longest_queued_ms(pid_t id)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/task", id);
    g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
    int64_t longest_ms = 0;
    for (pid_t thread; (thread = next_process(threads));) {
        g_autofree char *entry = g_strdup_printf("task/%d/schedstat", thread);
        int64_t queued_ms = read_schedule(id, entry).queued_ms;
        longest_ms = MAX(longest_ms, queued_ms);
    }
    return longest_ms;
}

int64_t processes_supervisor_busy_ms(void)
{
    Usage own = read_schedule(getpid(), "schedstat");
    return own.cpu_ms + own.queued_ms;
}

static bool read_process(pid_t id, Process *process)
{
    g_autofree char *stat = read_entry(id, "stat");
    const char *after_name = stat ? strrchr(stat, ')') : NULL;
    int64_t ticks[4];
    int64_t threads, pages;
    char state;
    // Fields 3, 4, 14 to 17, 20 and 24 of proc_pid_stat(5).
    if (!after_name || sscanf(after_name,
                              ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %" SCNd64 " %" SCNd64
                              " %" SCNd64 " %" SCNd64 " %*s %*s %" SCNd64 " %*s %*s %*s %" SCNd64,
                              &state, &process->parent, &ticks[0], &ticks[1], &ticks[2], &ticks[3],
                              &threads, &pages) != 8)
        return false;

    process->usage = (Usage){
        .cpu_ms = (ticks[0] + ticks[1] + ticks[2] + ticks[3]) * 1000 / sysconf(_SC_CLK_TCK),
        .memory_bytes = pages * getpagesize(),
        .threads = threads,
        .queued_ms = threads > 1 ? longest_queued_ms(id) : read_schedule(id, "schedstat").queued_ms,
        .is_busy = state == 'R' || state == 'D',
    };
    return true;
}

static bool owns_all_processes(const Box *box)
{
    return box->layers & LAYER_NAMESPACES && getpid() == 1;
}

Usage processes_measure(const Box *box, pid_t first)
{
    Usage total = {0};
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (pid_t id; (id = next_process(processes));) {
        Process process;
        bool belongs = owns_all_processes(box) ? id != 1 : getsid(id) == first;
        if (belongs && read_process(id, &process)) {
            total.cpu_ms += process.usage.cpu_ms;
            total.memory_bytes += process.usage.memory_bytes;
            total.threads += process.usage.threads;
            total.queued_ms += process.usage.queued_ms;
            total.is_busy |= process.usage.is_busy;
        }
    }
    return total;
}

bool processes_first_has_ended(pid_t first)
{
    siginfo_t ended = {0};
    return waitid(P_PID, (id_t)first, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid;
}

// The supervisor is a subreaper, so a process that left the group comes to it once its parent dies.
static void kill_children(void)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (pid_t id; (id = next_process(processes));) {
        Process process;
        if (read_process(id, &process) && process.parent == getpid())
            kill(id, SIGKILL);
    }
}

static int64_t microseconds(struct timeval time)
{
    return time.tv_sec * G_USEC_PER_SEC + time.tv_usec;
}

Usage processes_end(const Box *box, pid_t first, int *status)
{
    // Within its own namespace, -1 means exactly the processes that the supervisor started.
    kill(owns_all_processes(box) ? -1 : -first, SIGKILL);

    int64_t cpu_us = 0;
    int64_t peak_kb = 0;
    for (bool first_is_reaped = false;;) {
        siginfo_t waiting = {0};
        if (first_is_reaped && !owns_all_processes(box) &&
            waitid(P_ALL, 0, &waiting, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0 &&
            !waiting.si_pid)
            kill_children();
        int ended;
        struct rusage used;
        pid_t id = wait4(-1, &ended, __WALL, &used);
        if (id < 0)
            break;
        if (id == first)
            *status = ended;
        first_is_reaped |= id == first;
        cpu_us += microseconds(used.ru_utime) + microseconds(used.ru_stime);
        peak_kb = MAX(peak_kb, used.ru_maxrss);
    }

    // A child starts with its parent's peak, so a figure up to that says nothing about the child.
    struct rusage own;
    getrusage(RUSAGE_SELF, &own);
    bool is_its_own = peak_kb * KB > own.ru_maxrss * KB + MB;
    return (Usage){.cpu_ms = cpu_us / 1000, .memory_bytes = is_its_own ? peak_kb * KB : 0};
}
