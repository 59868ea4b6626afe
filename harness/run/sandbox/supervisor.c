// The supervisor is two processes. The outer one stays on the host: it holds the borrowed user id,
// tries the inner one with namespaces and then without, and removes the box afterwards. The inner
// one runs the commands; with namespaces it is their process 1, which they cannot signal or trace.
#include "run/sandbox/supervisor.h"

#include "base/system/disk_space.h"
#include "run/sandbox/channel.h"
#include "run/sandbox/identity.h"
#include "run/sandbox/landlock.h"
#include "run/sandbox/monitor.h"
#include "run/sandbox/namespaces.h"
#include "run/sandbox/syscalls.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define REUSED_BYTES_MAX (6 * MB)
enum {
    EXIT_NO_NAMESPACES = 10,
};

static bool answer(Outcome *outcome)
{
    g_autoptr(Outcome) held = outcome;
    return channel_send(CHANNEL_DESCRIPTOR, outcome_to_variant(held));
}

static _Noreturn void leave(const GError *error)
{
    if (error)
        answer(outcome_new(END_UNAVAILABLE, error->message));
    _exit(0);
}

static int64_t own_peak_bytes(void)
{
    struct rusage own;
    getrusage(RUSAGE_SELF, &own);
    return own.ru_maxrss * KB;
}

// A command's peak memory counts only above the supervisor's, which one program must not raise for
// the next.
static Outcome *furnish(Box *box, const Command *command, GError **error)
{
    if (box->is_furnished && own_peak_bytes() > REUSED_BYTES_MAX) {
        fail(error, FAULT_HOST, "this sandbox is used up");
        return NULL;
    }
    return box_furnish(box, command, error) ? outcome_new(END_EXIT, NULL) : NULL;
}

static Outcome *run(Box *box, const Command *command, bool has_sink, GError **error)
{
    int sink = has_sink ? channel_receive_descriptor(CHANNEL_DESCRIPTOR, 0) : -1;
    g_autoptr(Outcome) outcome =
        box_prepare(box, command, error) ? monitor_run(box, command, error) : NULL;
    bool is_whole = outcome && box_collect(box, command, sink, outcome, error);
    if (sink >= 0)
        close(sink);
    return is_whole ? g_steal_pointer(&outcome) : NULL;
}

static bool answer_request(Box *box, GError **error)
{
    g_autoptr(GVariant) message = channel_receive(CHANNEL_DESCRIPTOR, REQUEST_VARIANT);
    if (!message)
        return false;
    Request request;
    g_autoptr(GVariant) packed = NULL;
    g_variant_get(message, REQUEST_FORMAT, &request, &packed);
    g_autoptr(Command) command = command_from_variant(packed);
    Outcome *outcome = request == REQUEST_FURNISH
                           ? furnish(box, command, error)
                           : run(box, command, request == REQUEST_RUN_INTO_SINK, error);
    return outcome && answer(outcome);
}

// What is set here, every command inherits.
static bool set_up(Box *box, GError **error)
{
    if (!box_make_folders(box, error))
        return false;
    if (box->layers & LAYER_NAMESPACES && !namespaces_seal())
        return fail_errno(error, FAULT_HOST, "cannot make the sandbox's files read-only");

    // Where the host allows, so that an uninitialized variable has the same value every time.
    personality(ADDR_NO_RANDOMIZE);
    prctl(PR_SET_DUMPABLE, 0);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);

    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    box->child_signals = signalfd(-1, &child_ended, SFD_NONBLOCK | SFD_CLOEXEC);
    if (box->child_signals < 0)
        return fail_errno(error, FAULT_HOST, "cannot watch for programs that end");

    // Beside namespaces Landlock adds nothing, so it is not worth a program's losing rename().
    if (box->layers & LAYER_LANDLOCK &&
        landlock_version() < (box->layers & LAYER_NAMESPACES ? LANDLOCK_WITH_MOVES : 1))
        box->layers &= ~LAYER_LANDLOCK;
    bool is_probe = box->model->limits.processes == 0;
    if (is_probe && !syscalls_can_intercept())
        box->layers &= ~LAYER_INTERCEPTION;
    if (streams_are_typed(box->model->streams) && !(box->layers & LAYER_INTERCEPTION))
        return fail(error, FAULT_HOST,
                    "this host cannot tell when a program waits for input; see `pegmark doctor`");
    // A filter that intercepts is each command's own. Any other is loaded once, and inherited.
    if (box->layers & LAYER_SECCOMP && !syscalls_are_intercepted(box->layers, box->model) &&
        !syscalls_enforce(box->syscall_filter))
        box->layers &= ~(LAYER_SECCOMP | LAYER_INTERCEPTION);
    return true;
}

static _Noreturn void serve(Box *box)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    GError *error = NULL;
    bool serving = set_up(box, &error);
    Outcome *ready = outcome_new(END_EXIT, NULL);
    ready->exit_code = (int)box->layers;
    serving = serving && answer(ready);
    while (serving)
        serving = answer_request(box, &error);
    leave(error);
}

// False if the host has no namespaces to give.
static bool serve_in_namespaces(Box box)
{
    pid_t inner = namespaces_fork(&box);
    if (inner == 0) {
        if (!namespaces_enter_root(&box))
            _exit(EXIT_NO_NAMESPACES);
        serve(&box);
    }
    int status = 0;
    return inner > 0 && waitpid(inner, &status, 0) == inner &&
           !(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_NO_NAMESPACES);
}

static bool serve_on_host(Box *box, GError **error)
{
    box->layers &= ~LAYER_NAMESPACES;
    if (!box_make_on_host(box, error))
        return false;
    pid_t inner = fork();
    if (inner == 0)
        serve(box);
    bool served = inner > 0 || fail_errno(error, FAULT_HOST, "cannot start the sandbox");
    if (served)
        waitpid(inner, NULL, 0);
    disk_remove(AT_FDCWD, box->path);
    return served;
}

static bool supervise(GVariant *plan, GError **error)
{
    Box box = {.user = geteuid(), .group = getegid()};
    g_autoptr(GVariant) packed_filter = NULL;
    g_autoptr(GVariant) packed_model = NULL;
    g_variant_get(plan, PLAN_FORMAT, &box.layers, &packed_filter, &packed_model);
    g_autoptr(Command) model = command_from_variant(packed_model);
    box.syscall_filter = g_variant_get_data_as_bytes(packed_filter);
    box.model = model;

    if (box.layers & LAYER_OTHER_USER && !identity_borrow(&box))
        box.layers &= ~LAYER_OTHER_USER;
    if (box.layers & LAYER_NAMESPACES && serve_in_namespaces(box))
        return true;
    return serve_on_host(&box, error);
}

void supervisor_main(void)
{
    // Only the closing of the channel ends a supervisor, so that it always gets to tidy up.
    sigset_t every_signal;
    sigfillset(&every_signal);
    sigprocmask(SIG_SETMASK, &every_signal, NULL);
    fcntl(CHANNEL_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    prctl(PR_SET_NAME, SUPERVISOR_NAME);
    umask(022);

    GError *error = NULL;
    GVariant *plan = channel_receive(CHANNEL_DESCRIPTOR, PLAN_VARIANT);
    leave(plan && !supervise(plan, &error) ? error : NULL);
}
