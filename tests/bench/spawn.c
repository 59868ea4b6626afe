// The least that running a case can cost: posix_spawn, a pipe each way, and a wait.
// Usage: spawn COUNT PROGRAM INPUT
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool run(char *program, const char *input)
{
    int in[2];
    int out[2];
    if (pipe2(in, O_CLOEXEC) != 0 || pipe2(out, O_CLOEXEC) != 0 ||
        write(in[1], input, strlen(input)) < 0)
        return false;
    close(in[1]);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    pid_t child;
    int problem = posix_spawn(&child, program, &actions, NULL, (char *[]){program, NULL}, NULL);
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);

    char buffer[16384];
    while (read(out[0], buffer, sizeof buffer) > 0)
        continue;
    close(out[0]);
    int status;
    return !problem && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--)
        if (!run(argv[2], argv[3]))
            return 1;
    return 0;
}
