#include "run/sandbox/namespaces.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define BOX_PATH "/box"
#define HOST_TMP "/host-tmp"
#define INNER_USER 1000
#define HOST_NAME "sandbox"
enum {
    WORK_FILES_MAX = 16384,
};

static bool write_setting(const char *path, const char *value)
{
    int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool written = write(file, value, strlen(value)) >= 0;
    close(file);
    return written;
}

// Root keeps its own id inside, to stay apart from the commands.
static bool map_id(const Box *box, pid_t inner, const char *map, unsigned id)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/%s", inner, map);
    g_autofree char *lines = g_strdup_printf(
        "%s%d %u 1\n", box->layers & LAYER_OTHER_USER ? "0 0 1\n" : "", INNER_USER, id);
    return write_setting(path, lines);
}

static bool map_ids(const Box *box, pid_t inner)
{
    g_autofree char *setgroups = g_strdup_printf("/proc/%d/setgroups", inner);
    return (box->layers & LAYER_OTHER_USER || write_setting(setgroups, "deny")) &&
           map_id(box, inner, "uid_map", box->user) && map_id(box, inner, "gid_map", box->group);
}

pid_t namespaces_fork(Box *box)
{
    int mapped[2];
    if (pipe2(mapped, O_CLOEXEC) != 0)
        return -1;
    long flags = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC |
                 CLONE_NEWUTS | SIGCHLD;
    pid_t inner = (pid_t)syscall(SYS_clone, flags, NULL, NULL, NULL, NULL);
    if (inner > 0 && !map_ids(box, inner)) {
        kill(inner, SIGKILL);
        waitpid(inner, NULL, 0);
        inner = -1;
    }
    close(mapped[1]);
    if (inner == 0) {
        char end;
        G_GNUC_UNUSED ssize_t waited = read(mapped[0], &end, 1);
        box->user = INNER_USER;
        box->group = INNER_USER;
    }
    close(mapped[0]);
    return inner;
}

// A remount has to repeat the restrictions that the host put on the original.
static bool make_read_only(const char *path)
{
    struct statvfs present;
    unsigned long flags = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID;
    return statvfs(path, &present) == 0 &&
           mount(NULL, path, NULL, flags | (present.f_flag & (MS_NODEV | MS_NOEXEC)), NULL) == 0;
}

static bool bind_read_only(const char *from, const char *to)
{
    return mount(from, to, NULL, MS_BIND | MS_REC, NULL) == 0 && make_read_only(to);
}

// `path`, or its like in `stand_in` if it lies in /tmp.
static char *moved_from_tmp(const char *path, const char *stand_in)
{
    return g_str_has_prefix(path, "/tmp/") ? g_strconcat(stand_in, path + strlen("/tmp"), NULL)
                                           : g_strdup(path);
}

// Gives the host's `original` its place under the current folder. `tmp` leads to the host's /tmp.
static bool mirror(const char *original, const char *tmp)
{
    g_autofree char *path = moved_from_tmp(original, tmp);
    g_autofree char *shown = moved_from_tmp(original, HOST_TMP);
    const char *here = shown + 1;
    g_autofree char *parent = g_path_get_dirname(here);
    struct stat status;
    if (g_mkdir_with_parents(parent, 0755) != 0 || lstat(path, &status) != 0)
        return false;
    if (S_ISLNK(status.st_mode)) {
        g_autofree char *target = g_file_read_link(path, NULL);
        return target && symlink(target, here) == 0;
    }
    int made = S_ISDIR(status.st_mode) ? mkdir(here, 0755) : mknod(here, S_IFREG | 0644, 0);
    return made == 0 && bind_read_only(path, here);
}

static bool fill_root(const Box *box, GStrv system_paths, const char *tmp)
{
    static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};
    static const struct {
        const char *name, *target;
    } links[] = {
        {"dev/fd", "/proc/self/fd"},        {"dev/stdin", "/proc/self/fd/0"},
        {"dev/stdout", "/proc/self/fd/1"},  {"dev/stderr", "/proc/self/fd/2"},
        {"dev/ptmx", "pts/ptmx"},           {"tmp", BOX_PATH "/" BOX_WORK},
        {"dev/shm", BOX_PATH "/" BOX_WORK},
    };

    bool filled = true;
    for (char **path = system_paths; filled && *path; path++)
        filled = mirror(*path, tmp);
    for (size_t i = 0; filled && i < G_N_ELEMENTS(devices); i++)
        filled = mirror(devices[i], tmp);
    for (size_t i = 0; filled && i < G_N_ELEMENTS(links); i++)
        filled = symlink(links[i].target, links[i].name) == 0;
    // Terminals work on a read-only mount, where no mode or date can carry word to a later run.
    if (filled && box->model->streams != STREAMS_PIPES)
        filled = mkdir("dev/pts", 0755) == 0 &&
                 mount("devpts", "dev/pts", "devpts", MS_NOSUID | MS_RDONLY,
                       "newinstance,ptmxmode=600,mode=222") == 0;
    return filled && g_mkdir_with_parents("etc", 0755) == 0 && box_write_accounts(box, "etc") &&
           mkdir("proc", 0755) == 0 &&
           mount("proc", "proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, "hidepid=2") == 0 &&
           mkdir("." BOX_PATH, 0755) == 0;
}

bool namespaces_enter_root(Box *box)
{
    box->path = BOX_PATH;
    // These come first, because the new root is built over /tmp, where the shared folder and a
    // virtual environment may be.
    g_auto(GStrv) system_paths = isolation_system_paths();
    g_autofree char *python = moved_from_tmp(g_getenv("VIRTUAL_ENV") ?: "", HOST_TMP);
    g_setenv("VIRTUAL_ENV", python, TRUE);
    int tmp = open("/tmp", O_PATH | O_DIRECTORY | O_CLOEXEC);
    g_autofree char *tmp_path = g_strdup_printf("/proc/self/fd/%d", tmp);
    int shared = open(box->model->shared_folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("tmpfs", "/tmp", "tmpfs", MS_NOSUID | MS_NODEV, "mode=755") != 0 ||
        chdir("/tmp") != 0 || !fill_root(box, system_paths, tmp_path))
        return false;
    close(tmp);
    if (shared >= 0) {
        g_autofree char *from = g_strdup_printf("/proc/self/fd/%d", shared);
        const char *to = "." BOX_PATH "/" BOX_SHARED;
        if (mkdir(to, 0755) != 0 || !bind_read_only(from, to))
            return false;
        close(shared);
    }
    return sethostname(HOST_NAME, strlen(HOST_NAME)) == 0 &&
           syscall(SYS_pivot_root, ".", ".") == 0 && umount2(".", MNT_DETACH) == 0 &&
           chdir(BOX_PATH) == 0;
}

bool namespaces_seal(void)
{
    // For getlogin(). The kernel allows it where nobody has logged in, as in a container.
    write_setting("/proc/self/loginuid", G_STRINGIFY(INNER_USER));
    return make_read_only("/");
}

bool namespaces_renew_program(Box *box)
{
    box->pristine = (struct stat){0};
    return (!box->is_furnished || umount2(BOX_PROGRAM, MNT_DETACH) == 0) &&
           mount("tmpfs", BOX_PROGRAM, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755") == 0;
}

bool namespaces_seal_program(void)
{
    return make_read_only(BOX_PROGRAM);
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

// Most programs write no file, and this look costs far less than a new file system.
bool namespaces_work_is_pristine(const Box *box, int64_t bytes)
{
    const struct stat *then = &box->pristine;
    struct stat now;
    return box->work_bytes == bytes && stat(BOX_WORK, &now) == 0 && now.st_size == then->st_size &&
           now.st_mode == then->st_mode && same_time(now.st_atim, then->st_atim) &&
           same_time(now.st_mtim, then->st_mtim) && same_time(now.st_ctim, then->st_ctim);
}

bool namespaces_renew_work(Box *box, int64_t bytes)
{
    if (box->work_bytes && umount2(BOX_WORK, MNT_DETACH) != 0)
        return false;
    box->work_bytes = bytes;
    g_autofree char *options =
        g_strdup_printf("mode=755,uid=%u,gid=%u,size=%" PRId64 ",nr_inodes=%d", box->user,
                        box->group, bytes, WORK_FILES_MAX);
    // Dated long ago, so that a change shows however coarse the clock is.
    const struct timespec long_ago[2] = {{0, 0}, {0, 0}};
    return mount("tmpfs", BOX_WORK, "tmpfs", MS_NOSUID | MS_NODEV, options) == 0 &&
           utimensat(AT_FDCWD, BOX_WORK, long_ago, 0) == 0 && stat(BOX_WORK, &box->pristine) == 0;
}

void namespaces_reset_process_ids(void)
{
    write_setting("/proc/sys/kernel/ns_last_pid", "1");
}
