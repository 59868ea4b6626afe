#include "sandbox/sandbox.h"

#include "sandbox/channel.h"
#include "sandbox/launch.h"
#include "sandbox/supervisor.h"
#include "sandbox/syscalls.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

struct Sandbox {
    GVariant *plan;
    Layers layers;
    pid_t owner; // the process that started the supervisor, or 0
    pid_t supervisor;
    int channel;
};

Sandbox *sandbox_open(const SandboxPlan *plan)
{
    Sandbox *sandbox = g_new0(Sandbox, 1);
    sandbox->layers = plan->layers;
    sandbox->plan = g_variant_ref_sink(
        g_variant_new(PLAN_FORMAT("^ay"), plan->layers, plan->streams,
                      plan->shared_folder ? plan->shared_folder : "",
                      bytes_to_variant(syscalls_ordinary()), fileset_to_variant(plan->program)));
    return sandbox;
}

// In a session of its own, so that Ctrl-C ends pegmark alone and the supervisor lives to tidy up.
static int spawn_supervisor(int channel, pid_t *supervisor)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, CHANNEL_DESCRIPTOR);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, STDIN_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, CHANNEL_DESCRIPTOR + 1);

    sigset_t every_signal;
    sigfillset(&every_signal);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &every_signal);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

    char name[] = SUPERVISOR_NAME;
    int problem = posix_spawn(supervisor, "/proc/self/exe", &actions, &attributes,
                              (char *[]){name, NULL}, (char *[]){NULL});
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

static void stop(Sandbox *sandbox)
{
    if (sandbox->owner == getpid()) {
        // Unlike close(), this also works when a forked child holds a copy of the socket.
        shutdown(sandbox->channel, SHUT_RDWR);
        TEMP_FAILURE_RETRY(waitpid(sandbox->supervisor, NULL, 0));
    }
    if (sandbox->owner)
        close(sandbox->channel);
    sandbox->owner = 0;
}

static GVariant *ask(Sandbox *sandbox, GVariant *request, const char *type, GError **error)
{
    GVariant *answer = channel_send(sandbox->channel, request, error)
                           ? channel_receive(sandbox->channel, type, error)
                           : NULL;
    if (!answer)
        stop(sandbox);
    return answer;
}

static bool start(Sandbox *sandbox, Layers *granted, GError **error)
{
    stop(sandbox);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail_errno(error, FAULT_HOST, "cannot start the sandbox");
    int problem = spawn_supervisor(ends[1], &sandbox->supervisor);
    close(ends[1]);
    if (problem) {
        close(ends[0]);
        return fail(error, FAULT_HOST, "cannot start the sandbox: %s", g_strerror(problem));
    }
    sandbox->channel = ends[0];
    sandbox->owner = getpid();

    g_autoptr(GVariant) answer = ask(sandbox, sandbox->plan, "u", error);
    if (answer)
        *granted = g_variant_get_uint32(answer);
    return answer != NULL;
}

static bool ensure_started(Sandbox *sandbox, GError **error)
{
    if (sandbox->owner == getpid())
        return true;
    Layers granted = 0;
    if (!start(sandbox, &granted, error))
        return false;
    if (granted == sandbox->layers)
        return true;
    stop(sandbox);
    return fail(error, FAULT_HOST,
                "the host refused isolation that it granted a moment ago; try again");
}

static const char *const *or_empty(const char *const *list)
{
    static const char *const empty[] = {NULL};
    return list ? list : empty;
}

Outcome *sandbox_run(Sandbox *sandbox, const Command *command, GError **error)
{
    if (!ensure_started(sandbox, error))
        return NULL;
    const Limits *limits = &command->limits;
    GVariant *request =
        g_variant_new(COMMAND_FORMAT("^aay"), command->argv, or_empty(command->environment),
                      or_empty(command->collect), bytes_to_variant(command->input),
                      fileset_to_variant(command->files), limits->cpu_ms, limits->memory_bytes,
                      limits->output_bytes, limits->processes,
                      command->file_bytes ? command->file_bytes : limits_file_bytes(limits),
                      command->vast_address_space);
    g_autoptr(GVariant) answer = ask(sandbox, request, OUTCOME_VARIANT, error);
    return answer ? outcome_from_variant(answer) : NULL;
}

void sandbox_close(Sandbox *sandbox)
{
    if (!sandbox)
        return;
    stop(sandbox);
    g_variant_unref(sandbox->plan);
    g_free(sandbox);
}

bool isolation_probe(Layers wanted, Layers *layers, GError **error)
{
    g_autoptr(Sandbox) sandbox = sandbox_open(&(SandboxPlan){.layers = wanted});
    return start(sandbox, layers, error);
}

char *sandbox_find_program(const char *name)
{
    g_auto(GStrv) folders = g_strsplit(LAUNCH_PATH, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (access(path, X_OK) == 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *sandbox_hide_paths(const char *text)
{
    const char *pattern =
        "(/box|/tmp/pegmark-\\w{6})(/work/\\.\\.)?/(program|work)/(cc\\w{6}\\.o: ?)?";
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}
