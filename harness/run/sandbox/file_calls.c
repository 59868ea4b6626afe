#include "run/sandbox/file_calls.h"

#include "base/disk.h"
#include "run/sandbox/landlock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/fsuid.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#define FILES_MADE_MAX 1000

typedef int Descriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Descriptor, close, -1)

// A file as a call names it. With an empty `path` it is `folder` itself.
typedef struct {
    int folder; // a descriptor of the program's, or AT_FDCWD
    char path[PATH_MAX];
} NamedFile;

typedef struct {
    Calls *calls;
    NamedFile files[2];
    const __u64 *rest; // the arguments after the last name
} FileCall;

static Reply result_of(int returned)
{
    return returned < 0 ? -errno : returned;
}

static ssize_t read_memory(const Calls *calls, __u64 address, void *buffer, size_t size)
{
    g_autofree char *path = g_strdup_printf("/proc/%u/mem", calls->call.pid);
    g_auto(Descriptor) memory = open(path, O_RDONLY | O_CLOEXEC);
    return pread(memory, buffer, size, (off_t)address);
}

// What stands in the box for the file, or NULL.
static char *stand_in_for(const FileCall *call, const NamedFile *file)
{
    // Without Landlock a program may use the host's /tmp, and what it leaves there is swept up.
    bool tmp_is_closed = call->calls->box->layers & LAYER_LANDLOCK;
    const char *name = strrchr(file->path, '/');
    g_autofree char *folder = g_strndup(file->path, name ? name - file->path : 0);
    if (g_str_equal(folder, "/dev/shm") || (tmp_is_closed && g_str_equal(folder, "/tmp")))
        return g_strconcat(BOX_OUTSIDE "/", folder[1] == 't' ? "tmp-" : "shm-", name + 1, NULL);
    return NULL;
}

static Reply hand_over(const FileCall *call, int opened)
{
    g_auto(Descriptor) file = opened;
    struct seccomp_notif_addfd gift = {
        .id = call->calls->call.id, .srcfd = (__u32)file, .newfd_flags = call->rest[0] & O_CLOEXEC};
    return file < 0 ? -errno
                    : result_of(ioctl(call->calls->listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift));
}

static Reply open_account_file(const FileCall *call)
{
    const Box *box = call->calls->box;
    const char *path = call->files[0].path;
    if (g_str_equal(path, "/etc/passwd") || g_str_equal(path, "/etc/group"))
        return hand_over(call, open(path + strlen("/etc/"), O_RDONLY | O_CLOEXEC));
    if (!g_str_equal(path, "/proc/self/loginuid"))
        return REPLY_PROCEED;
    int file = memfd_create("loginuid", MFD_CLOEXEC);
    dprintf(file, "%u", box->user);
    lseek(file, 0, SEEK_SET);
    return hand_over(call, file);
}

static Reply open_file(FileCall *call)
{
    int flags = (int)call->rest[0];
    bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE && g_str_equal(call->files[0].path, "/tmp");
    g_autofree char *stand_in =
        is_nameless ? g_strdup(BOX_OUTSIDE) : stand_in_for(call, call->files);
    if (!stand_in)
        return (flags & O_ACCMODE) == O_RDONLY ? open_account_file(call) : REPLY_PROCEED;
    if (!is_nameless && flags & (O_DIRECTORY | O_PATH))
        return REPLY_PROCEED;
    if (flags & O_CREAT && call->calls->files_made++ >= FILES_MADE_MAX)
        return -ENOSPC;
    return hand_over(call, open(stand_in, flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600));
}

static Reply remove_file(FileCall *call)
{
    g_autofree char *stand_in = stand_in_for(call, call->files);
    return stand_in ? result_of(unlink(stand_in)) : REPLY_PROCEED;
}

// The supervisor's own hold on `path`, so that the program cannot put another file in its place.
// It fails unless that lies in the run's own folders.
static int hold(const FileCall *call, int folder, const char *path)
{
    unsigned process = call->calls->call.pid;
    g_autofree char *start = folder == AT_FDCWD
                                 ? g_strdup_printf("/proc/%u/cwd", process)
                                 : g_strdup_printf("/proc/%u/fd/%d", process, folder);
    g_autofree char *whole = *path == '/' ? g_strdup(path) : g_build_filename(start, path, NULL);
    g_auto(Descriptor) held = open(whole, O_PATH | O_CLOEXEC);
    if (held < 0)
        return -1;
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", held);
    g_autofree char *real = g_file_read_link(link, NULL);
    g_autofree char *work = disk_resolve(BOX_WORK), *outside = disk_resolve(BOX_OUTSIDE);
    if (real && (disk_is_within(real, work) || disk_is_within(real, outside)))
        return g_steal_fd(&held);
    errno = EPERM;
    return -1;
}

// Holds the folder of a file, and sets `name` to its name there.
static int hold_folder(const FileCall *call, const NamedFile *file, char **name)
{
    g_autofree char *stand_in = stand_in_for(call, file);
    *name = g_path_get_basename(stand_in ?: file->path);
    g_autofree char *parent = g_path_get_dirname(file->path);
    return stand_in ? open(BOX_OUTSIDE, O_PATH | O_CLOEXEC) : hold(call, file->folder, parent);
}

static Reply move(FileCall *call, bool keeps_old_name, unsigned flags)
{
    g_autofree char *stand_in =
        stand_in_for(call, &call->files[0]) ?: stand_in_for(call, &call->files[1]);
    if (!stand_in &&
        (!(call->calls->box->layers & LAYER_LANDLOCK) || landlock_version() >= LANDLOCK_WITH_MOVES))
        return REPLY_PROCEED;
    g_autofree char *old_name = NULL, *new_name = NULL;
    g_auto(Descriptor) from = hold_folder(call, &call->files[0], &old_name);
    g_auto(Descriptor) to = hold_folder(call, &call->files[1], &new_name);
    if (from < 0 || to < 0)
        return REPLY_PROCEED;
    return result_of(keeps_old_name ? linkat(from, old_name, to, new_name, 0)
                                    : renameat2(from, old_name, to, new_name, flags));
}

static Reply link_file(FileCall *call)
{
    return move(call, true, 0);
}

static Reply rename_file(FileCall *call)
{
    return move(call, false, 0);
}

static Reply rename_with_flags(FileCall *call)
{
    return move(call, false, (unsigned)call->rest[0]);
}

// These get a path that leads to the file which the supervisor holds.
typedef Reply AttributeChange(const FileCall *call, const char *held);

static Reply change_mode(const FileCall *call, const char *held)
{
    return result_of(chmod(held, call->rest[0] & 0777));
}

static Reply change_owner(const FileCall *call, const char *held)
{
    return result_of(chown(held, (uid_t)call->rest[0], (gid_t)call->rest[1]));
}

static Reply change_times(const FileCall *call, const char *held)
{
    struct timespec times[2];
    if (call->rest[0] &&
        read_memory(call->calls, call->rest[0], times, sizeof times) != sizeof times)
        return -EFAULT;
    return result_of(utimensat(AT_FDCWD, held, call->rest[0] ? times : NULL, 0));
}

static Reply change_size(const FileCall *call, const char *held)
{
    if (call->rest[0] > (__u64)command_file_bytes(call->calls->command))
        return -EFBIG;
    return result_of(truncate(held, (off_t)call->rest[0]));
}

// In `layout`, each letter is one of the first arguments: a folder's descriptor, or a path.
static const struct {
    const char *name, *layout;
    Reply (*answer)(FileCall *call);
    AttributeChange *change;
} table[] = {
    {"open", "p", open_file, NULL},
    {"openat", "fp", open_file, NULL},
    {"unlink", "p", remove_file, NULL},
    {"unlinkat", "fp", remove_file, NULL},
    {"link", "pp", link_file, NULL},
    {"linkat", "fpfp", link_file, NULL},
    {"rename", "pp", rename_file, NULL},
    {"renameat", "fpfp", rename_file, NULL},
    {"renameat2", "fpfp", rename_with_flags, NULL},
    {"chmod", "p", NULL, change_mode},
    {"fchmod", "f", NULL, change_mode},
    {"fchmodat", "fp", NULL, change_mode},
    {"chown", "p", NULL, change_owner},
    {"fchown", "f", NULL, change_owner},
    {"fchownat", "fp", NULL, change_owner},
    {"utimensat", "fp", NULL, change_times},
    {"truncate", "p", NULL, change_size},
};

static bool read_names(FileCall *call, const char *layout)
{
    for (NamedFile *file = call->files; *layout; layout++, call->rest++) {
        if (*layout == 'f') {
            file->folder = (int)*call->rest;
            continue;
        }
        ssize_t length =
            *call->rest ? read_memory(call->calls, *call->rest, file->path, PATH_MAX) : 1;
        if (length <= 0 || !memchr(file->path, '\0', length))
            return false;
        file++;
    }
    return true;
}

static Reply answer(Calls *calls, size_t row)
{
    FileCall call = {calls, {{.folder = AT_FDCWD}, {.folder = AT_FDCWD}}, calls->call.data.args};
    if (!read_names(&call, table[row].layout))
        return table[row].answer ? REPLY_PROCEED : -EPERM;
    if (table[row].answer)
        return table[row].answer(&call);
    g_auto(Descriptor) held = hold(&call, call.files[0].folder, call.files[0].path);
    if (held < 0)
        return -errno;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", held);
    return table[row].change(&call, path);
}

// Root acts as the program's user, which also makes the kernel forget its parent's death signal.
static void act_as(const Box *box, uid_t user, gid_t group)
{
    if (!(box->layers & LAYER_OTHER_USER))
        return;
    setfsgid(group);
    setfsuid(user);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

bool file_calls_answer(Calls *calls, const char *name, Reply *reply)
{
    for (size_t row = 0; row < G_N_ELEMENTS(table); row++) {
        if (!g_str_equal(table[row].name, name))
            continue;
        act_as(calls->box, calls->box->user, calls->box->group);
        *reply = answer(calls, row);
        act_as(calls->box, geteuid(), getegid());
        return true;
    }
    return false;
}
