#include "host/user_cache.h"

#include "base/digest.h"
#include "base/disk.h"
#include "base/system/disk_space.h"
#include "base/version.h"
#include "run/sandbox/sandbox.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// It has a byte for each request so far.
#define REQUESTS "requests"
#define FAILED_MARK "failed"
#define UNFINISHED "unfinished"
enum {
    MADE_ENTRIES_MAX = 12, // of about 30 MB each, or 100 MB for all of the standard library
    WAITING_ENTRIES_MAX = 200,
};

static char *cache_folder(void)
{
    const char *cache = g_getenv("XDG_CACHE_HOME");
    const char *home = g_getenv("HOME");
    if (cache && g_path_is_absolute(cache))
        return g_build_filename(cache, "pegmark", "headers", NULL);
    if (home && g_path_is_absolute(home))
        return g_build_filename(home, ".cache", "pegmark", "headers", NULL);
    return NULL;
}

static bool holds(int entry, const char *name)
{
    return faccessat(entry, name, R_OK, 0) == 0;
}

// An entry's date is that of its last use. One that waits to be made takes no room to speak of.
static void evict_oldest(const char *cache, bool of_waiting)
{
    for (bool too_many = true; too_many;) {
        g_autoptr(GDir) entries = g_dir_open(cache, 0, NULL);
        g_autofree char *oldest = NULL;
        time_t oldest_time = 0;
        int count = 0;
        for (const char *name; entries && (name = g_dir_read_name(entries));) {
            g_autofree char *path = g_build_filename(cache, name, NULL);
            g_autofree char *requests = g_build_filename(path, REQUESTS, NULL);
            struct stat status;
            if (holds(AT_FDCWD, requests) != of_waiting || lstat(path, &status) != 0)
                continue;
            if (count++ == 0 || status.st_mtime < oldest_time) {
                g_free(oldest);
                oldest = g_steal_pointer(&path);
                oldest_time = status.st_mtime;
            }
        }
        too_many = count > (of_waiting ? WAITING_ENTRIES_MAX : MADE_ENTRIES_MAX) &&
                   disk_remove(AT_FDCWD, oldest);
    }
}

// What another user could write might put their code into every program.
static bool is_own(int entry)
{
    struct stat status;
    return fstat(entry, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 022);
}

// Opens an entry that exists, and counts that as a use.
static int open_entry(const char *path)
{
    int entry = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (entry >= 0 && is_own(entry)) {
        futimens(entry, NULL);
        return entry;
    }
    if (entry >= 0)
        close(entry);
    return -1;
}

int user_cache_open(const char *key, char **path)
{
    g_autofree char *cache = cache_folder();
    if (!cache || g_mkdir_with_parents(cache, 0700) != 0)
        return -1;
    evict_oldest(cache, true);
    evict_oldest(cache, false);
    *path = g_build_filename(cache, key, NULL);
    mkdir(*path, 0755);
    return open_entry(*path);
}

// GCC does not notice that a header has changed, but an upgrade changes the date of /usr/include.
static char *key_for(const char *compiler_name, const Command *making)
{
    Digest *digest = digest_new();
    digest_add_string(digest, PEGMARK_VERSION);
    g_autofree char *compiler = sandbox_find_program(compiler_name);
    const char *const parts[] = {compiler ? compiler : "", "/usr/include", "/usr/local/include"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        struct stat status = {0};
        stat(parts[i], &status);
        digest_add_number(digest, status.st_size);
        digest_add_number(digest, status.st_mtime);
    }
    g_autofree char *command = command_sha256(making);
    digest_add_string(digest, command);
    return digest_finish(digest);
}

static int64_t count_request(int entry)
{
    int file = openat(entry, REQUESTS, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    if (file < 0)
        return 0;
    int64_t count = write(file, "", 1) == 1 ? lseek(file, 0, SEEK_CUR) : 0;
    close(file);
    return count;
}

static bool write_all(const char *folder, const FileSet *files)
{
    bool written = true;
    for (size_t i = 0; written && i < fileset_count(files); i++) {
        g_autofree char *path = g_build_filename(folder, fileset_at(files, i)->name, NULL);
        written = disk_write(path, slice_of_bytes(fileset_at(files, i)->content), 0644, NULL);
    }
    return written;
}

// The product gets its name last, since it stands for the whole.
static bool make(Runner *sandbox, const Command *making, int entry, const char *path)
{
    int file = openat(entry, UNFINISHED, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    if (file < 0)
        return false;
    g_autoptr(Outcome) outcome = sandbox_run_into(sandbox, making, file);
    bool is_settled =
        close(file) == 0 && outcome->end != END_UNAVAILABLE && !outcome_may_be_load(outcome);
    bool is_made = outcome_exited(outcome, 0) && fileset_count(outcome->files) > 0;
    if (is_settled && !is_made)
        close(openat(entry, FAILED_MARK, O_WRONLY | O_CREAT | O_CLOEXEC, 0644));
    g_autoptr(FileSet) beside = fileset_overlay(making->files, NULL);
    fileset_put(beside, USER_CACHE_OUTPUT, outcome->output);
    bool is_kept = is_settled && is_made && write_all(path, beside) &&
                   renameat(entry, UNFINISHED, entry, making->collect[0]) == 0;
    unlinkat(entry, UNFINISHED, 0);
    return is_kept;
}

static char *find_made(const char *key, const char *product)
{
    g_autofree char *cache = cache_folder();
    g_autofree char *path = cache ? g_build_filename(cache, key, NULL) : NULL;
    int entry = path ? open_entry(path) : -1;
    if (entry < 0)
        return NULL;
    bool is_made = holds(entry, product);
    close(entry);
    return is_made ? g_steal_pointer(&path) : NULL;
}

char *user_cache_provide(Runner *sandbox, const char *compiler, const Command *making,
                         int made_at_request)
{
    g_autofree char *key = key_for(compiler, making);
    const char *product = making->collect[0];
    g_autofree char *path = find_made(key, product);
    if (path || made_at_request == USER_CACHE_ONLY_IF_MADE)
        return g_steal_pointer(&path);
    int entry = user_cache_open(key, &path);
    if (entry < 0)
        return NULL;
    // Whoever does not get the lock does without, rather than wait.
    if (!holds(entry, FAILED_MARK) && count_request(entry) >= made_at_request &&
        flock(entry, LOCK_EX | LOCK_NB) == 0 &&
        (holds(entry, product) || make(sandbox, making, entry, path)))
        unlinkat(entry, REQUESTS, 0);
    close(entry);
    return find_made(key, product);
}
