#include "author/hunt/scratch.h"

#include "base/system/disk_space.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

static G_NORETURN void tidy_up_later(const char *path, const int lifeline[2])
{
    // In a session of its own, it outlives a Ctrl-C.
    setsid();
    close(lifeline[1]);
    char nothing;
    TEMP_FAILURE_RETRY(read(lifeline[0], &nothing, 1));
    _exit(disk_remove(AT_FDCWD, path) ? EXIT_SUCCESS : EXIT_FAILURE);
}

Scratch *scratch_new(GError **error)
{
    g_autofree char *path = g_dir_make_tmp("pegmark-hunt-XXXXXX", error);
    if (!path)
        return NULL;
    int lifeline[2] = {-1, -1};
    pid_t janitor = pipe2(lifeline, O_CLOEXEC) == 0 ? fork() : -1;
    if (janitor == 0)
        tidy_up_later(path, lifeline);
    if (janitor < 0) {
        fail_errno(error, FAULT_HOST, "cannot start a process");
        close(lifeline[0]);
        close(lifeline[1]);
        rmdir(path);
        return NULL;
    }
    close(lifeline[0]);
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){g_steal_pointer(&path), janitor, lifeline[1]};
    return scratch;
}

void scratch_free(Scratch *scratch)
{
    close(scratch->lifeline);
    TEMP_FAILURE_RETRY(waitpid(scratch->janitor, NULL, 0));
    g_free(scratch->path);
    g_free(scratch);
}
