#include "run/sandbox/box.h"

#include "base/disk.h"
#include "base/system/disk_space.h"
#include "run/sandbox/identity.h"
#include "run/sandbox/landlock.h"
#include "run/sandbox/namespaces.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define SCRATCH_BYTES (64 * MB)
#define COLLECTED_BYTES_MAX (256 * MB)
enum {
    COLLECTED_FILES_MAX = 10000,
    COLLECTED_DEPTH_MAX = 32,
};

// Another user cannot follow a symbolic link into root's home, but can read a hard link.
static void link_shared_files(const Box *box)
{
    if (!(box->layers & LAYER_OTHER_USER)) {
        G_GNUC_UNUSED int optional = symlink(box->model->shared_folder, BOX_SHARED);
        return;
    }
    g_autoptr(GDir) folder = g_dir_open(box->model->shared_folder, 0, NULL);
    if (!folder || mkdir(BOX_SHARED, 0755) != 0)
        return;
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *from = g_build_filename(box->model->shared_folder, name, NULL);
        g_autofree char *to = g_build_filename(BOX_SHARED, name, NULL);
        G_GNUC_UNUSED int optional = link(from, to);
    }
}

// A hardened host lets nothing be executed in /tmp.
static const char *choose_temporary_folder(const Box *box)
{
    const char *folders[] = {"/tmp", g_getenv("TMPDIR") ?: "", "/var/tmp", "/dev/shm"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        struct statvfs disk;
        if (*folders[i] == '/' && statvfs(folders[i], &disk) == 0 && !(disk.f_flag & ST_NOEXEC) &&
            access(folders[i], W_OK) == 0 &&
            (!(box->layers & LAYER_OTHER_USER) || isolation_is_public(folders[i])))
            return folders[i];
    }
    return folders[0];
}

bool box_write_accounts(const Box *box, const char *folder)
{
    g_autofree char *passwd = g_build_filename(folder, "passwd", NULL);
    g_autofree char *group = g_build_filename(folder, "group", NULL);
    g_autofree char *user_line = g_strdup_printf(
        BOX_USER_NAME ":x:%u:%u::%s/" BOX_WORK ":/bin/sh\n", box->user, box->group, box->path);
    g_autofree char *group_line = g_strdup_printf(BOX_USER_NAME ":x:%u:\n", box->group);
    return g_file_set_contents_full(passwd, user_line, -1, 0, 0644, NULL) &&
           g_file_set_contents_full(group, group_line, -1, 0, 0644, NULL);
}

bool box_make_on_host(Box *box, GError **error)
{
    const char *folder = choose_temporary_folder(box);
    char *path = g_build_filename(folder, "pegmark-XXXXXX", NULL);
    box->path = path;
    if (!mkdtemp(path) || chdir(path) != 0 || !box_write_accounts(box, "."))
        return fail_errno(error, FAULT_HOST, "cannot make a folder in %s", folder);
    if (box->layers & LAYER_OTHER_USER && (chown(".", 0, box->group) != 0 || chmod(".", 0750) != 0))
        return fail_errno(error, FAULT_HOST, "cannot open %s to the sandbox's user", path);
    if (*box->model->shared_folder)
        link_shared_files(box);
    return true;
}

// With an `owner`, the files and their folders become its user's.
static bool lay_out(const char *folder, const FileSet *files, const Box *owner, GError **error)
{
    FOR_EACH_FILE (file, files) {
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        Slice content = slice_of_bytes(file->content);
        bool done = fileset_name_is_safe(file->name) && g_mkdir_with_parents(parent, 0755) == 0;
        if (g_str_has_suffix(path, "/" FILESET_EMPTY_FOLDER))
            *strrchr(path, '/') = '\0';
        else
            done = done && g_file_set_contents_full(path, content.data, (gssize)content.length, 0,
                                                    0755, NULL);
        for (char *slash; done && owner && (slash = strrchr(path, '/')); *slash = '\0')
            done = chown(path, owner->user, owner->group) == 0;
        if (!done)
            return fail_errno(error, FAULT_HOST, "cannot put a file into the sandbox");
    }
    return true;
}

// A link that has no room beside the program's own files is left out.
static void add_link(const Box *box, const File *link)
{
    Slice name = slice_of_bytes(link->content);
    g_autofree char *target =
        g_strdup_printf("%s/" BOX_WORK "/%.*s", box->path, (int)name.length, name.data);
    g_autofree char *path = g_build_filename(BOX_PROGRAM, link->name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    unlink(path);
    if (g_mkdir_with_parents(parent, 0755) == 0)
        (void)!symlink(target, path);
}

bool box_make_folders(const Box *box, GError **error)
{
    return (mkdir(BOX_PROGRAM, 0755) == 0 && mkdir(BOX_WORK, 0755) == 0) ||
           fail_errno(error, FAULT_HOST, "cannot make a folder in %s", box->path);
}

bool box_furnish(Box *box, const Command *command, GError **error)
{
    bool in_namespaces = box->layers & LAYER_NAMESPACES;
    if (in_namespaces && !namespaces_renew_program(box))
        return fail_errno(error, FAULT_HOST, "cannot make a folder in %s", box->path);
    box->is_furnished = true;
    if (!lay_out(BOX_PROGRAM, command->program, NULL, error))
        return false;
    FOR_EACH_FILE (file, command->links)
        add_link(box, file);
    return !in_namespaces || namespaces_seal_program() ||
           fail_errno(error, FAULT_HOST, "cannot make the sandbox's files read-only");
}

static bool renew_folder(const Box *box, const char *name)
{
    return disk_remove(AT_FDCWD, name) && mkdir(name, 0755) == 0 &&
           (!(box->layers & LAYER_OTHER_USER) || chown(name, box->user, box->group) == 0);
}

static bool renew_work_on_host(const Box *box)
{
    return renew_folder(box, BOX_WORK) && renew_folder(box, BOX_OUTSIDE);
}

static int64_t work_bytes_for(const Command *command)
{
    int64_t bytes = SCRATCH_BYTES + 2 * command_file_bytes(command);
    FOR_EACH_FILE (file, command->files)
        bytes += (int64_t)g_bytes_get_size(file->content) + 4 * KB;
    return bytes;
}

bool box_prepare(Box *box, const Command *command, GError **error)
{
    bool in_namespaces = box->layers & LAYER_NAMESPACES;
    int64_t work_bytes = work_bytes_for(command);
    if (!in_namespaces || !namespaces_work_is_pristine(box, work_bytes)) {
        if (!(in_namespaces ? namespaces_renew_work(box, work_bytes) : renew_work_on_host(box)))
            return fail_errno(error, FAULT_HOST, "cannot make a working folder in %s", box->path);
        if (box->layers & LAYER_LANDLOCK && !landlock_make_rules(box))
            return fail_errno(error, FAULT_HOST, "cannot set up Landlock");
    }
    return lay_out(BOX_WORK, command->files, box->layers & LAYER_OTHER_USER ? box : NULL, error);
}

typedef struct {
    const Command *command;
    int sink;
    FileSet *files;
    int64_t bytes;
    bool too_much, has_failed;
} Collection;

static GBytes *take_content(Collection *collection, const char *path)
{
    if (collection->sink < 0)
        return disk_read(path, COLLECTED_BYTES_MAX, NULL);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t sent = 1;
    while (sent > 0)
        sent = sendfile(collection->sink, file, NULL, COLLECTED_BYTES_MAX);
    collection->has_failed |= sent < 0;
    close(file);
    return g_bytes_new(NULL, 0);
}

// A program's file under nearly the right name comes along, so that a failure can point to it.
static bool is_wanted(const Collection *collection, const char *name)
{
    for (const char *const *wanted = collection->command->collect; *wanted; wanted++)
        if (collection->command->is_build ? fnmatch(*wanted, name, 0) == 0
                                          : fileset_names_are_alike(*wanted, name))
            return true;
    return false;
}

// Only regular files and folders are looked at: a link could lead the supervisor, who sees more
// than the program did, to a secret.
static void collect_folder(Collection *collection, const char *path, int depth)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *entry; folder && !collection->too_much && (entry = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, entry, NULL);
        const char *name = child + sizeof BOX_WORK;
        struct stat status;
        if (lstat(child, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && depth < COLLECTED_DEPTH_MAX)
            collect_folder(collection, child, depth + 1);
        if (!S_ISREG(status.st_mode) || !is_wanted(collection, name))
            continue;
        collection->bytes += status.st_size;
        collection->too_much = collection->bytes > COLLECTED_BYTES_MAX ||
                               fileset_count(collection->files) == COLLECTED_FILES_MAX;
        g_autoptr(GBytes) content = collection->too_much ? NULL : take_content(collection, child);
        if (content)
            fileset_put(collection->files, name, content);
    }
}

bool box_collect(Box *box, const Command *command, int sink, Outcome *outcome, GError **error)
{
    Collection collection = {command, sink, .files = fileset_new()};
    if (*command->collect)
        collect_folder(&collection, BOX_WORK, 0);
    outcome->files = collection.files;
    if (collection.too_much)
        outcome->end = END_FILE_LIMIT;

    if ((box->layers & (LAYERS_HIDING_FILES | LAYER_OTHER_USER)) == LAYER_OTHER_USER)
        identity_remove_leftovers(box);
    if (collection.has_failed)
        return fail(error, FAULT_HOST, "cannot copy a file out of the sandbox");
    // A program that could not write its files must not lose points for it.
    if (box->layers & LAYER_NAMESPACES || !disk_has_less_than(".", MB))
        return true;
    // If the room that namespaces would have given it is there without its files, it took more.
    outcome->end = END_FILE_LIMIT;
    outcome->exit_code = 0;
    return (renew_work_on_host(box) && !disk_has_less_than(".", work_bytes_for(command))) ||
           fail(error, FAULT_HOST, "the disk that holds %s is full; free some space", box->path);
}
