#include "run/sandbox/ipc_calls.h"

#include <errno.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

#define OBJECTS_MAX 256

typedef enum {
    IPC_KIND_MEMORY,
    IPC_KIND_QUEUE,
    IPC_KIND_SEMAPHORES,
} IpcKind;

typedef struct {
    IpcKind kind;
    key_t key;
    int id;
} IpcObject;

static int control(IpcKind kind, int id, int request, void *status)
{
    return kind == IPC_KIND_MEMORY  ? shmctl(id, request, status)
           : kind == IPC_KIND_QUEUE ? msgctl(id, request, status)
                                    : semctl(id, 0, request, status);
}

static Reply make(Calls *calls, IpcKind kind, key_t key, uint64_t size)
{
    if (calls->ipc_objects->len == OBJECTS_MAX ||
        (kind == IPC_KIND_MEMORY && size > (uint64_t)calls->command->limits.memory_bytes))
        return -ENOSPC;
    int id = kind == IPC_KIND_MEMORY  ? shmget(IPC_PRIVATE, size, 0600)
             : kind == IPC_KIND_QUEUE ? msgget(IPC_PRIVATE, 0600)
                                      : semget(IPC_PRIVATE, (int)size, 0600);
    if (id < 0)
        return -errno;
    g_array_append_vals(calls->ipc_objects, &(IpcObject){kind, key, id}, 1);
    // Each of these starts with its owner.
    union {
        struct ipc_perm owner;
        struct shmid_ds memory;
        struct msqid_ds queue;
        struct semid_ds semaphores;
    } status;
    control(kind, id, IPC_STAT, &status);
    status.owner.uid = calls->box->user;
    status.owner.gid = calls->box->group;
    control(kind, id, IPC_SET, &status);
    return id;
}

static Reply get(Calls *calls, IpcKind kind)
{
    const __u64 *args = calls->call.data.args;
    key_t key = (key_t)args[0];
    int flags = (int)args[kind == IPC_KIND_QUEUE ? 1 : 2];
    for (guint i = 0; key != IPC_PRIVATE && i < calls->ipc_objects->len; i++) {
        const IpcObject *object = &g_array_index(calls->ipc_objects, IpcObject, i);
        if (object->kind == kind && object->key == key)
            return flags & IPC_CREAT && flags & IPC_EXCL ? -EEXIST : object->id;
    }
    return key == IPC_PRIVATE || flags & IPC_CREAT ? make(calls, kind, key, args[1]) : -ENOENT;
}

static Reply use(Calls *calls, IpcKind kind, bool is_control)
{
    const __u64 *args = calls->call.data.args;
    for (guint i = 0; i < calls->ipc_objects->len; i++) {
        IpcObject object = g_array_index(calls->ipc_objects, IpcObject, i);
        if (object.kind != kind || object.id != (int)args[0])
            continue;
        if (!is_control || (int)args[kind == IPC_KIND_SEMAPHORES ? 2 : 1] != IPC_RMID)
            return REPLY_PROCEED;
        g_array_remove_index(calls->ipc_objects, i);
        return control(kind, object.id, IPC_RMID, NULL) == 0 ? 0 : -errno;
    }
    return -EINVAL;
}

void ipc_calls_answer(Calls *calls, const char *name, Reply *reply)
{
    static const char *const prefixes[] = {
        [IPC_KIND_MEMORY] = "shm", [IPC_KIND_QUEUE] = "msg", [IPC_KIND_SEMAPHORES] = "sem"};
    calls->ipc_objects = calls->ipc_objects ?: g_array_new(FALSE, FALSE, sizeof(IpcObject));
    for (IpcKind kind = 0; kind < G_N_ELEMENTS(prefixes); kind++)
        if (g_str_has_prefix(name, prefixes[kind]))
            *reply = g_str_has_suffix(name, "get")
                         ? get(calls, kind)
                         : use(calls, kind, g_str_has_suffix(name, "ctl"));
}

void ipc_calls_finish(Calls *calls)
{
    for (guint i = 0; calls->ipc_objects && i < calls->ipc_objects->len; i++) {
        const IpcObject *object = &g_array_index(calls->ipc_objects, IpcObject, i);
        control(object->kind, object->id, IPC_RMID, NULL);
    }
    g_clear_pointer(&calls->ipc_objects, g_array_unref);
}
