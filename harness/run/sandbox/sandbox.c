#include "run/sandbox/sandbox.h"

#include "run/implementation.h"
#include "run/sandbox/channel.h"
#include "run/sandbox/launch.h"
#include "run/sandbox/supervisor.h"
#include "run/sandbox/syscalls.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SANDBOXES_MAX = 10, // for builds with each precompiled header, runs and replays
    ALIKE_MAX = 2,      // for a program and its checker, which take turns
};

// One supervisor, for commands that are like its model in all that is set up only once.
typedef struct {
    Command model;            // it owns its shared folder
    FileSet *program, *links; // what it is furnished with; NULL at first
    Layers layers;
    pid_t owner; // the process that started the supervisor, or 0
    pid_t supervisor;
    int channel;
} Sandbox;

typedef struct {
    Runner runner;
    Layers layers;
    GQueue sandboxes; // the last used comes first
} SandboxRunner;

static Sandbox *sandbox_open(Layers layers, const Command *model)
{
    Sandbox *sandbox = g_new0(Sandbox, 1);
    sandbox->layers = layers;
    sandbox->model = (Command){
        .limits.processes = MIN(model->limits.processes, 2),
        .shared_folder = g_strdup(model->shared_folder),
        .streams = model->streams,
        .is_build = model->is_build,
        .traces_itself = model->traces_itself,
    };
    return sandbox;
}

// Builds are kept apart, since their large files raise the peak memory that a child starts with.
static bool sandbox_suits(const Sandbox *sandbox, const Command *command)
{
    const Command *model = &sandbox->model;
    return model->streams == command->streams && model->is_build == command->is_build &&
           model->traces_itself == command->traces_itself &&
           g_strcmp0(model->shared_folder, command->shared_folder) == 0 &&
           model->limits.processes == MIN(command->limits.processes, 2);
}

static bool sandbox_holds_program(const Sandbox *sandbox, const Command *command)
{
    return fileset_equal(sandbox->links, command->links) &&
           fileset_equal(sandbox->program, command->program);
}

static void note_program(Sandbox *sandbox, const FileSet *program, const FileSet *links)
{
    fileset_free(sandbox->program);
    fileset_free(sandbox->links);
    sandbox->program = program ? fileset_overlay(program, NULL) : NULL;
    sandbox->links = links ? fileset_overlay(links, NULL) : NULL;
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
    g_autofree char *temporary = g_strconcat("TMPDIR=", g_getenv("TMPDIR"), NULL);
    g_autofree char *python = isolation_python_environment();
    g_autofree char *active = g_strconcat("VIRTUAL_ENV=", python, NULL);
    int problem = posix_spawn(supervisor, "/proc/self/exe", &actions, &attributes,
                              (char *[]){name, NULL}, (char *[]){temporary, active, NULL});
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
    note_program(sandbox, NULL, NULL);
}

static Outcome *await(Sandbox *sandbox, bool was_asked)
{
    g_autoptr(GVariant) answer =
        was_asked ? channel_receive(sandbox->channel, OUTCOME_VARIANT) : NULL;
    Outcome *outcome =
        answer ? outcome_from_variant(answer)
               : outcome_new(END_UNAVAILABLE, "the sandbox's supervisor ended unexpectedly");
    if (outcome->end == END_UNAVAILABLE)
        stop(sandbox);
    return outcome;
}

// The answer to the plan.
static Outcome *start(Sandbox *sandbox)
{
    stop(sandbox);
    int ends[2] = {-1, -1};
    int problem = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0
                      ? spawn_supervisor(ends[1], &sandbox->supervisor)
                      : errno;
    close(ends[1]);
    if (problem) {
        close(ends[0]);
        g_autofree char *reason =
            g_strconcat("cannot start the sandbox: ", strerror(problem), NULL);
        return outcome_new(END_UNAVAILABLE, reason);
    }
    sandbox->channel = ends[0];
    sandbox->owner = getpid();
    return await(sandbox, channel_send(sandbox->channel,
                                       g_variant_new(PLAN_FORMAT, sandbox->layers,
                                                     bytes_to_variant(syscalls_filter(
                                                         sandbox->layers, &sandbox->model)),
                                                     command_to_variant(&sandbox->model))));
}

static bool send_request(Sandbox *sandbox, Request request, const Command *command)
{
    return channel_send(sandbox->channel,
                        g_variant_new(REQUEST_FORMAT, request, command_to_variant(command)));
}

// These three return NULL if all went well, and otherwise why not.
static Outcome *furnish(Sandbox *sandbox, const Command *command)
{
    if (sandbox_holds_program(sandbox, command))
        return NULL;
    Command contents = {.program = command->program, .links = command->links};
    g_autoptr(Outcome) answer = await(sandbox, send_request(sandbox, REQUEST_FURNISH, &contents));
    if (answer->end == END_UNAVAILABLE)
        return g_steal_pointer(&answer);
    note_program(sandbox, command->program, command->links);
    return NULL;
}

static Outcome *restart(Sandbox *sandbox)
{
    g_autoptr(Outcome) started = start(sandbox);
    if (started->end == END_UNAVAILABLE)
        return g_steal_pointer(&started);
    if (started->exit_code == (int)sandbox->layers)
        return NULL;
    stop(sandbox);
    return outcome_new(END_UNAVAILABLE,
                       "the host refused isolation that it granted a moment ago; try again");
}

// A supervisor starts with the first run, with a child's first after fork(), and when the one
// before it will take no other program.
static Outcome *make_ready(Sandbox *sandbox, const Command *command)
{
    if (sandbox->owner == getpid()) {
        g_autoptr(Outcome) refusal = furnish(sandbox, command);
        if (!refusal)
            return NULL;
    }
    return restart(sandbox) ?: furnish(sandbox, command);
}

static bool send_command(Sandbox *sandbox, Command command, int sink)
{
    command.program = command.links = NULL;
    return send_request(sandbox, sink < 0 ? REQUEST_RUN : REQUEST_RUN_INTO_SINK, &command) &&
           (sink < 0 || channel_send_descriptor(sandbox->channel, sink));
}

// It closes the two sockets, which are those of link.h.
static bool send_linked(Sandbox *sandbox, const Command *command, int link, int pulse)
{
    bool is_sent = send_command(sandbox, *command, -1) &&
                   channel_send_descriptor(sandbox->channel, link) &&
                   channel_send_descriptor(sandbox->channel, pulse);
    close(link);
    close(pulse);
    return is_sent;
}

static bool open_link(int ends[2], int pulses[2])
{
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pulses) == 0)
        return true;
    close(ends[0]);
    close(ends[1]);
    return false;
}

static Outcome *run_linked(Sandbox *own, Sandbox *other, const Command *command)
{
    int ends[2], pulses[2];
    if (!open_link(ends, pulses))
        return outcome_new(END_UNAVAILABLE, "cannot connect two programs");
    bool asked_own = send_linked(own, command, ends[0], pulses[0]);
    bool asked_other = send_linked(other, command->partner, ends[1], pulses[1]);
    g_autoptr(Outcome) outcome = await(own, asked_own);
    outcome->partner = await(other, asked_other);
    return outcome->partner->end == END_UNAVAILABLE ? g_steal_pointer(&outcome->partner)
                                                    : g_steal_pointer(&outcome);
}

static void sandbox_close(void *data)
{
    Sandbox *sandbox = data;
    stop(sandbox);
    g_free((char *)sandbox->model.shared_folder);
    g_free(sandbox);
}

// One that has the command's program, or else the idlest that can exchange its own for it.
static Sandbox *find_kept(const SandboxRunner *self, const Command *command, const Sandbox *taken)
{
    Sandbox *idlest = NULL;
    int alike = 0;
    for (const GList *kept = self->sandboxes.head; kept; kept = kept->next) {
        if (kept->data == taken || !sandbox_suits(kept->data, command))
            continue;
        if (sandbox_holds_program(kept->data, command))
            return kept->data;
        idlest = kept->data;
        alike++;
    }
    return alike >= ALIKE_MAX && self->layers & LAYER_NAMESPACES ? idlest : NULL;
}

static Sandbox *sandbox_for(SandboxRunner *self, const Command *command, const Sandbox *taken)
{
    Sandbox *sandbox = find_kept(self, command, taken) ?: sandbox_open(self->layers, command);
    g_queue_remove(&self->sandboxes, sandbox);
    g_queue_push_head(&self->sandboxes, sandbox);
    if (self->sandboxes.length > SANDBOXES_MAX)
        sandbox_close(g_queue_pop_tail(&self->sandboxes));
    return sandbox;
}

Outcome *sandbox_run_into(Runner *sandbox, const Command *command, int sink)
{
    SandboxRunner *self = (SandboxRunner *)sandbox;
    Sandbox *own = sandbox_for(self, command, NULL);
    Sandbox *other = command->partner ? sandbox_for(self, command->partner, own) : NULL;
    Outcome *refusal = make_ready(own, command)
                           ?: other ? make_ready(other, command->partner)
                                    : NULL;
    if (refusal)
        return refusal;
    return other ? run_linked(own, other, command) : await(own, send_command(own, *command, sink));
}

int sandbox_start_linked(Runner *sandbox, Command command)
{
    command.streams = STREAMS_LINKED;
    Sandbox *own = sandbox_for((SandboxRunner *)sandbox, &command, NULL);
    g_autoptr(Outcome) refusal = make_ready(own, &command);
    int ends[2], pulses[2];
    if (refusal || !open_link(ends, pulses))
        return -1;
    close(pulses[0]);
    // If this fails, the socket is found closed.
    send_linked(own, &command, ends[1], pulses[1]);
    return ends[0];
}

static Outcome *run(Runner *runner, const Command *command)
{
    return sandbox_run_into(runner, command, -1);
}

static void clear(Runner *runner)
{
    g_queue_clear_full(&((SandboxRunner *)runner)->sandboxes, sandbox_close);
}

Runner *sandbox_runner_new(Layers layers)
{
    SandboxRunner *self = g_new(SandboxRunner, 1);
    *self = (SandboxRunner){{.run = run, .clear = clear}, layers, G_QUEUE_INIT};
    return &self->runner;
}

bool isolation_probe(Layers wanted, Layers *layers, GError **error)
{
    Sandbox sandbox = {.layers = wanted};
    g_autoptr(Outcome) started = start(&sandbox);
    stop(&sandbox);
    *layers = started->exit_code;
    return started->end != END_UNAVAILABLE || fail(error, FAULT_HOST, "%s", started->reason);
}

char *sandbox_find_program(const char *name)
{
    g_autofree char *search_path = isolation_search_path();
    g_auto(GStrv) folders = g_strsplit(search_path, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (access(path, X_OK) == 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}
