#include "explain/crash_site.h"

#include "base/text.h"

#include <stdlib.h>

#define FRAME_MARK "@frame "
#define SANITIZER_MEMORY_BYTES (512 * MB)
enum {
    SANITIZER_SLOWDOWN = 4,
};

// Whether `path`, as the compiler recorded it, is the submitted file `name`.
static bool is_path_of(const char *path, const char *name)
{
    g_autofree char *tail = g_strconcat("/", name, NULL);
    return g_str_equal(path, name) ||
           (g_str_has_suffix(path, tail) && !g_str_has_prefix(path, "/usr/"));
}

// The innermost frame that is in one of the student's own files.
static char *first_own_frame(Slice report, const FileSet *files)
{
    for (Slice line; slice_next_line(&report, &line);) {
        g_autofree char *frame = g_strndup(line.data, line.length);
        char *colon = strrchr(frame, ':');
        if (!g_str_has_prefix(frame, FRAME_MARK) || !colon)
            continue;
        *colon = '\0';
        long number = strtol(colon + 1, NULL, 10);
        for (size_t i = 0; number > 0 && i < fileset_count(files); i++) {
            const char *name = fileset_at(files, i)->name;
            g_autofree char *label = text_label(name);
            if (is_path_of(frame + strlen(FRAME_MARK), name))
                return g_strdup_printf("%s:%ld", label, number);
        }
    }
    return NULL;
}

char *crash_site_find(const FailedCase *failed, Program **sanitized)
{
    const Program *program = failed->program;
    const char *const flags[] = {"-g", "-O0", "-fsanitize=address", NULL};
    if (!*sanitized && program_is_native(program))
        *sanitized =
            program_build(failed->judge->runner, program->recipe, program->settings, flags, NULL);
    if (!*sanitized || (*sanitized)->problem)
        return NULL;

    Case again = *failed->test;
    again.run.environment = (const char *[]){
        "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:"
        "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"
        "stack_trace_format='" FRAME_MARK "%s:%l'",
        NULL};
    again.run.limits.cpu_ms *= SANITIZER_SLOWDOWN;
    again.run.limits.memory_bytes += SANITIZER_MEMORY_BYTES;
    g_autoptr(Outcome) outcome = program_run(failed->judge->runner, *sanitized, &again, NULL);
    return outcome ? first_own_frame(slice_of_bytes(outcome->errors), program->recipe->own_files)
                   : NULL;
}
