#include "host/header_cache.h"

#include "base/digest.h"
#include "base/disk.h"
#include "base/version.h"
#include "host/user_cache.h"
#include "sandbox/sandbox.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADER "iostream"
#define PRECOMPILED HEADER ".gch"
#define FAILED_MARK "failed"
// For the programs that cannot use the precompiled one, such as on a second #include.
#define FORWARDER "#pragma GCC system_header\n#include_next <" HEADER ">\n"
// GCC does not notice that a header has changed, but an upgrade changes the date of /usr/include.
static char *key_for(GStrv line)
{
    Digest *digest = digest_new();
    digest_add_string(digest, PEGMARK_VERSION);
    g_autofree char *compiler = sandbox_find_program(line[0]);
    const char *const parts[] = {compiler ? compiler : "", "/usr/include", "/usr/local/include"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        struct stat status = {0};
        stat(parts[i], &status);
        digest_add_number(digest, status.st_size);
        digest_add_number(digest, status.st_mtime);
    }
    for (; *line; line++)
        digest_add_string(digest, *line);
    return digest_finish(digest);
}

static bool write_in(const char *entry, const char *name, Slice content)
{
    g_autofree char *path = g_build_filename(entry, name, NULL);
    return disk_write(path, content, 0644, NULL);
}

// The same line, but for the header alone. NULL if none of its sources could use that.
static GStrv precompiling_line(const Command *compile)
{
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    bool is_of_use = false;
    for (const char *const *word = compile->argv; *word; word++) {
        GBytes *source = fileset_get(compile->files, *word + 2 * g_str_has_prefix(*word, "./"));
        is_of_use |= slice_contains(slice_of_bytes(source), "<" HEADER ">");
        if (g_str_equal(*word, "-o") && word[1])
            word++;
        else if (!source && !g_str_has_prefix(*word, "-iquote") && !g_str_equal(*word, "-I.") &&
                 !g_str_has_prefix(*word, "-I./"))
            g_strv_builder_add(line, *word);
    }
    g_strv_builder_add_many(line, "-c", "all.hpp", "-o", PRECOMPILED, NULL);
    return is_of_use ? g_strv_builder_end(line) : NULL;
}

static bool precompile(Runner *runner, Command command, GStrv line, const char *entry)
{
    g_autoptr(FileSet) files = fileset_new();
    g_autoptr(GBytes) source = bytes_from_string("#include <" HEADER ">\n");
    fileset_put(files, "all.hpp", source);
    command.argv = (const char *const *)line;
    command.files = files;
    command.collect = (const char *[]){PRECOMPILED, NULL};
    g_autoptr(Outcome) outcome = runner_require(runner, &command, NULL);
    if (!outcome || outcome_may_be_load(outcome))
        return false;
    GBytes *precompiled = fileset_get(outcome->files, PRECOMPILED);
    if (!outcome_exited(outcome, 0) || !precompiled) {
        write_in(entry, FAILED_MARK, slice_of_string(""));
        return false;
    }
    return write_in(entry, HEADER, slice_of_string(FORWARDER)) &&
           write_in(entry, PRECOMPILED, slice_of_bytes(precompiled));
}

static bool holds(int entry, const char *name)
{
    return faccessat(entry, name, R_OK, 0) == 0;
}

char *header_cache_find(Runner *runner, const Command *compile)
{
    g_auto(GStrv) line = precompiling_line(compile);
    g_autofree char *key = line ? key_for(line) : NULL;
    g_autofree char *path = NULL;
    bool is_new;
    int entry = key ? user_cache_open(key, &path, &is_new) : -1;
    if (entry < 0)
        return NULL;
    bool ready = holds(entry, PRECOMPILED);
    // Whoever does not get the lock compiles without the header rather than wait for it.
    if (!ready && !is_new && !holds(entry, FAILED_MARK) && flock(entry, LOCK_EX | LOCK_NB) == 0)
        ready = holds(entry, PRECOMPILED) || precompile(runner, *compile, line, path);
    close(entry);
    return ready ? g_steal_pointer(&path) : NULL;
}
