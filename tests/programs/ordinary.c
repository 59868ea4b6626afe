// Does one thing that an ordinary program may do, and prints "ok" if it worked.
// Usage: ordinary WHAT
#include <fcntl.h>
#include <pwd.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The calls of cp -p and of the standard libraries' copy functions.
static bool copy(void)
{
    int file = creat("copy", 0600);
    struct stat status;
    return fchmod(file, 0640) == 0 && chmod("copy", 0644) == 0 &&
           utimensat(AT_FDCWD, "copy", NULL, 0) == 0 && stat("copy", &status) == 0 &&
           (status.st_mode & 0777) == 0644;
}

static bool move(void)
{
    return creat("a", 0644) >= 0 && mkdir("folder", 0755) == 0 && rename("a", "folder/b") == 0 &&
           access("folder/b", R_OK) == 0;
}

static bool temporary_file(void)
{
    FILE *file = tmpfile();
    return file && fputc('x', file) == 'x' && fseek(file, 0, SEEK_SET) == 0 && fgetc(file) == 'x';
}

static bool user_name(void)
{
    const struct passwd *user = getpwuid(getuid());
    const char *name = getenv("USER");
    return user && name && strcmp(user->pw_name, name) == 0;
}

static bool child_writes_to(volatile int *shared)
{
    if (fork() == 0) {
        *shared = 7;
        _exit(0);
    }
    return wait(NULL) > 0 && *shared == 7;
}

// Each object must be new, so a second run fails if the first has left one behind.
static bool system_v(void)
{
    int flags = IPC_CREAT | IPC_EXCL | 0600;
    int memory = shmget(4711, 4096, flags), queue = msgget(4711, flags),
        lock = semget(4711, 1, flags);
    struct {
        long type;
        char text;
    } sent = {1, 'x'}, received = {0};
    return memory >= 0 && child_writes_to(shmat(memory, NULL, 0)) &&
           msgsnd(queue, &sent, 1, 0) == 0 && msgrcv(queue, &received, 1, 0, 0) == 1 &&
           received.text == 'x' && semop(lock, &(struct sembuf){0, 1, 0}, 1) == 0;
}

static bool posix(void)
{
    int memory = shm_open("/ordinary", O_RDWR | O_CREAT | O_EXCL, 0600);
    sem_t *lock = sem_open("/ordinary", O_CREAT | O_EXCL, 0600, 1);
    return ftruncate(memory, 4096) == 0 &&
           child_writes_to(mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0)) &&
           lock != SEM_FAILED && sem_wait(lock) == 0 && mkfifo("pipe", 0600) == 0;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        bool (*works)(void);
    } deeds[] = {{"copy", copy},      {"move", move},         {"tmpfile", temporary_file},
                 {"user", user_name}, {"system-v", system_v}, {"posix", posix}};
    for (size_t i = 0; argc == 2 && i < sizeof deeds / sizeof *deeds; i++)
        if (strcmp(argv[1], deeds[i].name) == 0)
            puts(deeds[i].works() ? "ok" : "failed");
    return 0;
}
