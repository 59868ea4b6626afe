#include "course/results/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCK ".lock"

enum {
    ID_MAX_BYTES = 200, // in a file name
    ID_DIGEST_DIGITS = 16,
};

char *results_folder_path(const ResultsFolder *folder, const char *name)
{
    return g_build_filename(folder->path, name, NULL);
}

bool results_folder_has(const ResultsFolder *folder, const char *name)
{
    g_autofree char *path = results_folder_path(folder, name);
    struct stat status;
    return lstat(path, &status) == 0;
}

// Such as a home folder or /tmp, which must not be closed to everyone else.
static bool serves_another_purpose(const ResultsFolder *folder, const struct stat *status)
{
    if (status->st_mode & S_ISVTX)
        return true;
    bool has_folders = false;
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    for (const char *name; listing && !has_folders && (name = g_dir_read_name(listing));) {
        g_autofree char *path = results_folder_path(folder, name);
        has_folders = g_file_test(path, G_FILE_TEST_IS_DIR);
    }
    // Asked last, because a shard that starts at the same moment may be making the store.
    return has_folders && !results_folder_has(folder, LOCK) &&
           !results_folder_has(folder, RESULTS_JSON) && !results_folder_has(folder, RESULTS_STORE);
}

static bool make_private(const ResultsFolder *folder, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder->path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_mkdir_with_parents(parent, 0777);
    struct stat status;
    if ((mkdir(folder->path, 0700) != 0 && errno != EEXIST) || stat(folder->path, &status) != 0)
        return fail_errno(error, errno == ENOSPC || errno == EDQUOT ? FAULT_HOST : FAULT_CALLER,
                          "cannot make the results folder %s", folder->path);
    if (!S_ISDIR(status.st_mode) || serves_another_purpose(folder, &status))
        return fail(error, FAULT_CALLER,
                    "%s is in use for something other than results; give --out a folder of its own",
                    folder->path);
    return (status.st_mode & 077) == 0 || chmod(folder->path, status.st_mode & 02700) == 0 ||
           fail_errno(error, FAULT_CALLER, "cannot close %s to other users", folder->path);
}

// A record lock, because those work over NFS and are not inherited.
static bool take_lock(ResultsFolder *folder, ClassPurpose purpose, GError **error)
{
    g_autofree char *path = results_folder_path(folder, LOCK);
    folder->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct flock lock = {.l_type = purpose == CLASS_PUBLISH ? F_WRLCK : F_RDLCK};
    if (folder->lock >= 0 && fcntl(folder->lock, F_SETLK, &lock) == 0)
        return true;
    if (folder->lock >= 0 && (errno == EAGAIN || errno == EACCES)) {
        fprintf(stderr, "Waiting for another pegmark to finish with %s\n", folder->path);
        if (fcntl(folder->lock, F_SETLKW, &lock) == 0)
            return true;
    }
    return fail_errno(error, FAULT_HOST, "cannot lock %s", path);
}

static void unlock(void *folder)
{
    close(((ResultsFolder *)folder)->lock);
}

ResultsFolder *results_folder_open(Arena *arena, const char *path, ClassPurpose purpose,
                                   GError **error)
{
    ResultsFolder *folder = arena_keep(arena, ARENA_NEW(arena, ResultsFolder), unlock);
    *folder = (ResultsFolder){arena_copy(arena, path), -1, arena};
    return make_private(folder, error) && take_lock(folder, purpose, error) ? folder : NULL;
}

char *results_file_stem(const char *student)
{
    GString *name = g_string_new(NULL);
    const char *at = student;
    for (; *at && name->len < ID_MAX_BYTES; at = g_utf8_next_char(at))
        if (*at == '/' || *at == '%' || (*at == '.' && at == student))
            g_string_append_printf(name, "%%%02X", *at);
        else
            g_string_append_len(name, at, g_utf8_next_char(at) - at);
    if (*at) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, student, -1);
        g_string_append_printf(name, "%%-%.*s", ID_DIGEST_DIGITS, digest);
    }
    return g_string_free(name, FALSE);
}

char *results_feedback_name(const char *student)
{
    g_autofree char *stem = results_file_stem(student);
    return g_strdup_printf(RESULTS_FEEDBACK "/%s.txt", stem);
}
