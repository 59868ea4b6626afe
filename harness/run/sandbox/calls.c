#include "run/sandbox/calls.h"

#include "run/sandbox/file_calls.h"
#include "run/sandbox/ipc_calls.h"
#include "run/sandbox/processes.h"
#include "run/sandbox/syscalls.h"

#include <errno.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REFUSED_BYTES_MAX 400

bool calls_receive(Calls *calls)
{
    calls->call = (struct seccomp_notif){0};
    return ioctl(calls->listener, SECCOMP_IOCTL_NOTIF_RECV, &calls->call) == 0;
}

bool calls_is_read_of_stdin(const Calls *calls)
{
    return calls->call.data.nr == SCMP_SYS(read) || calls->call.data.nr == SCMP_SYS(readv);
}

static void note_refusal(Calls *calls, const char *name)
{
    g_autofree char *word = g_strconcat(" ", name, NULL);
    calls->refused = calls->refused ?: g_string_new(NULL);
    if (calls->refused->len < REFUSED_BYTES_MAX && !strstr(calls->refused->str, word))
        g_string_append(calls->refused, word);
}

// The kernel holds a run to its limit. This only notices that it is about to.
static Reply start_process(Calls *calls)
{
    if (processes_measure(calls->box, calls->first).threads >= calls->command->limits.processes)
        note_refusal(calls, REFUSED_PROCESS);
    return REPLY_PROCEED;
}

// A group has the id of its leader, and 0 is the caller's own.
static Reply reach_process(const Calls *calls, pid_t target)
{
    bool is_own =
        target == 0 || (target != -1 && target != G_MININT && getsid(ABS(target)) == calls->first);
    return is_own ? REPLY_PROCEED : -EPERM;
}

Reply calls_decide(Calls *calls)
{
    const struct seccomp_data *call = &calls->call.data;
    g_autofree char *name = seccomp_syscall_resolve_num_arch(call->arch, call->nr) ?: g_strdup("?");
    if (g_str_has_suffix(name, "fork") ||
        (g_str_equal(name, "clone") && !(call->args[0] & NEW_NAMESPACES)))
        return start_process(calls);

    Reply reply = g_str_equal(name, "socket") || g_str_equal(name, "setsid") ? -EPERM : -ENOSYS;
    if (!(calls->box->layers & LAYER_NAMESPACES)) {
        if (g_str_has_suffix(name, "kill") || g_str_has_suffix(name, "sigqueueinfo"))
            reply = reach_process(calls, (pid_t)call->args[0]);
        else if (g_str_equal(name, "ptrace") && calls->command->traces_itself)
            reply = reach_process(calls, (pid_t)call->args[1]);
        else if (!file_calls_answer(calls, name, &reply) && syscalls_allow_ipc(calls->command))
            ipc_calls_answer(calls, name, &reply);
    }
    if (reply == -ENOSYS || reply == -EPERM)
        note_refusal(calls, name);
    return reply;
}

void calls_reply(const Calls *calls, Reply reply)
{
    struct seccomp_notif_resp answer = {.id = calls->call.id};
    if (reply == REPLY_PROCEED)
        answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    else if (reply < 0)
        answer.error = (int)reply;
    else
        answer.val = reply;
    ioctl(calls->listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

char *calls_finish(Calls *calls)
{
    if (calls->listener >= 0)
        close(calls->listener);
    ipc_calls_finish(calls);
    return calls->refused ? g_string_free(calls->refused, FALSE) : NULL;
}
