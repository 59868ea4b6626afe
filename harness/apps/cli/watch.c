#include "apps/cli/watch.h"

#include "base/digest.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LOOK_EVERY_MS = 200,
    SETTLE_MS = 60,
    DEPTH_MAX = 4,
};

static bool is_own_output(const struct stat *file)
{
    struct stat stream;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &stream) == 0 && stream.st_dev == file->st_dev &&
            stream.st_ino == file->st_ino)
            return true;
    return false;
}

static bool is_editor_file(const char *name)
{
    return *name == '.' || *name == '#' || g_str_has_suffix(name, "~");
}

static void add_path(Digest *digest, const char *path, int depth)
{
    struct stat status;
    if ((depth == 0 ? stat : lstat)(path, &status) != 0 || is_own_output(&status))
        return;
    if (!S_ISDIR(status.st_mode)) {
        digest_add_string(digest, path);
        digest_add_number(digest, (int64_t)status.st_ino);
        digest_add_number(digest, status.st_size);
        digest_add_number(digest, status.st_mtim.tv_sec);
        digest_add_number(digest, status.st_mtim.tv_nsec);
        return;
    }
    g_autoptr(GDir) folder = depth < DEPTH_MAX ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (!is_editor_file(name))
            add_path(digest, child, depth + 1);
    }
}

char *watch_snapshot(char *const *arguments, const char *suite_path)
{
    Digest *digest = digest_new();
    add_path(digest, suite_path, 0);
    if (!*arguments) {
        add_path(digest, ".", DEPTH_MAX - 1);
        add_path(digest, "src", 0);
        add_path(digest, "include", 0);
    }
    for (; *arguments; arguments++)
        add_path(digest, *arguments, 0);
    return digest_finish(digest);
}

void watch_wait_for_change(char *const *arguments, const char *suite_path, const char *before)
{
    g_autofree char *previous = g_strdup(before);
    for (bool changed = false;;) {
        g_usleep((changed ? SETTLE_MS : LOOK_EVERY_MS) * G_TIME_SPAN_MILLISECOND);
        g_autofree char *now = watch_snapshot(arguments, suite_path);
        bool is_still = g_str_equal(now, previous);
        if (changed && is_still)
            return;
        changed |= !is_still;
        g_free(previous);
        previous = g_steal_pointer(&now);
    }
}

void watch_clear_screen(void)
{
    if (isatty(STDOUT_FILENO)) {
        fputs("\033[H\033[2J", stdout);
        fflush(stdout);
    }
}
