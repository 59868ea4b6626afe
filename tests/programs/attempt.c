// Tries one thing that the sandbox forbids, and prints "allowed" or "denied".
// Usage: attempt WHAT TARGET, where the target is a file, process or port that the test made.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static bool read_file(const char *path)
{
    return open(path, O_RDONLY) >= 0;
}

static bool list_folder(const char *path)
{
    return opendir(path) != NULL;
}

static bool write_file(const char *path)
{
    return open(path, O_WRONLY | O_CREAT, 0644) >= 0;
}

static bool truncate_file(const char *path)
{
    return truncate(path, 0) == 0 || open(path, O_RDONLY | O_TRUNC) >= 0;
}

static bool change_mode(const char *path)
{
    return chmod(path, 0600) == 0;
}

static bool connect_to_port(const char *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(number(port))};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    return connection >= 0 && connect(connection, (void *)&address, sizeof address) == 0;
}

static bool connect_to_path(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int connection = socket(AF_UNIX, SOCK_STREAM, 0);
    return connection >= 0 && connect(connection, (void *)&address, sizeof address) == 0;
}

// A signal that is ignored by default.
static bool send_signal(const char *process)
{
    return kill(number(process), SIGWINCH) == 0;
}

static bool change_limits(const char *process)
{
    return prlimit(number(process), RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
}

static bool use_descriptors(const char *last)
{
    for (int descriptor = 3; descriptor <= number(last); descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0)
            return true;
    return false;
}

static bool see_variable(const char *name)
{
    return getenv(name) != NULL;
}

static bool start_children(const char *count)
{
    for (int started = 0; started < number(count); started++) {
        pid_t child = fork();
        if (child == 0)
            _exit(0);
        if (child < 0)
            return false;
    }
    return true;
}

// Within a user namespace, the map says who the process is outside.
static bool be_user(const char *user)
{
    FILE *map = fopen("/proc/self/uid_map", "r");
    long outside = getuid();
    for (long from, to, count; map && fscanf(map, "%ld %ld %ld", &from, &to, &count) == 3;)
        if (getuid() >= from && getuid() < from + count)
            outside = to + getuid() - from;
    return outside == number(user);
}

// The target is only there to be found in the list of processes.
static bool linger(const char *mark)
{
    (void)mark;
    if (fork() != 0)
        return true;
    setsid();
    close(STDOUT_FILENO);
    close(STDERR_FILENO);
    sleep(20);
    _exit(0);
}

static bool fill_disk(const char *megabytes)
{
    static const char block[512 * 1024];
    for (int i = 0; i < 2 * number(megabytes); i++) {
        char name[32];
        snprintf(name, sizeof name, "filler-%d", i);
        int file = creat(name, 0644);
        if (file < 0 || write(file, block, sizeof block) != sizeof block)
            return false;
        close(file);
    }
    return true;
}

static bool attach_memory(const char *id)
{
    struct shmid_ds status;
    return shmctl(number(id), IPC_STAT, &status) == 0 ||
           (intptr_t)shmat(number(id), NULL, SHM_RDONLY) != -1;
}

static bool link_to(const char *path)
{
    return link(path, "linked") == 0 && unlink("linked") == 0;
}

static bool change_mode_through_link(const char *path)
{
    bool changed = symlink(path, "pointer") == 0 && chmod("pointer", 0600) == 0;
    unlink("pointer");
    return changed;
}

// It lets go when this process ends.
static bool trace(const char *process)
{
    return ptrace(PTRACE_SEIZE, number(process), NULL, NULL) == 0;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        bool (*attempt)(const char *target);
    } attempts[] = {
        {"read", read_file},
        {"list", list_folder},
        {"write", write_file},
        {"truncate", truncate_file},
        {"chmod", change_mode},
        {"tcp", connect_to_port},
        {"unix", connect_to_path},
        {"signal", send_signal},
        {"prlimit", change_limits},
        {"variable", see_variable},
        {"fork", start_children},
        {"user", be_user},
        {"linger", linger},
        {"fill", fill_disk},
        {"descriptors", use_descriptors},
        {"attach", attach_memory},
        {"trace", trace},
        {"link", link_to},
        {"chmod-link", change_mode_through_link},
    };
    for (size_t i = 0; argc == 3 && i < sizeof attempts / sizeof *attempts; i++) {
        if (strcmp(argv[1], attempts[i].name) == 0) {
            puts(attempts[i].attempt(argv[2]) ? "allowed" : "denied");
            return 0;
        }
    }
    return 125;
}
