#include "base/system/workers.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Task *task;
    void *context;
    size_t total;
    atomic_size_t *next; // shared by all workers
    int ticks[2];        // a pipe that gets a byte for each task done
    pid_t parent;
} WorkerPool;

static G_NORETURN void work(const WorkerPool *pool)
{
    // The parent may have died before the request was made.
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != pool->parent)
        _exit(EXIT_FAILURE);
    close(pool->ticks[0]);
    for (size_t index; (index = atomic_fetch_add(pool->next, 1)) < pool->total;)
        if (!pool->task(index, pool->context) || write(pool->ticks[1], "", 1) != 1)
            atomic_store(pool->next, pool->total);
    _exit(EXIT_SUCCESS);
}

static void start_and_wait(const WorkerPool *pool, size_t jobs, Progress *progress)
{
    g_autofree pid_t *workers = g_new(pid_t, jobs);
    size_t started = 0;
    fflush(NULL);
    for (; started < jobs && (workers[started] = fork()) >= 0; started++)
        if (workers[started] == 0)
            work(pool);
    close(pool->ticks[1]);

    char tick;
    for (size_t done = 0; TEMP_FAILURE_RETRY(read(pool->ticks[0], &tick, 1)) == 1;)
        progress_show(progress, ++done);
    close(pool->ticks[0]);
    for (size_t i = 0; i < started; i++)
        TEMP_FAILURE_RETRY(waitpid(workers[i], NULL, 0));
}

void workers_run(size_t jobs, Task *task, void *context, Progress *progress)
{
    WorkerPool pool = {
        .task = task, .context = context, .total = progress->total, .parent = getpid()};
    pool.next =
        mmap(NULL, sizeof *pool.next, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (pool.next == MAP_FAILED)
        return;
    if (pipe2(pool.ticks, O_CLOEXEC) == 0)
        start_and_wait(&pool, MIN(jobs, pool.total), progress);
    munmap(pool.next, sizeof *pool.next);
}

size_t workers_available(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed)
                                                               : g_get_num_processors();
}
