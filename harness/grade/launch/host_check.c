#include "grade/launch/host_check.h"

#include "base/search.h"
#include "grade/build/build.h"
#include "grade/build/compiler.h"
#include "grade/launch/invocation.h"

// A program can be made so that it does not start. That counts against the student only if an
// empty script does start in its place.
static bool check_start(Runner *runner, Command command, const Outcome *failed, GError **error)
{
    const char *name = command.argv[0];
    if (!g_str_has_prefix(name, COMMAND_PROGRAM))
        return fail(error, FAULT_HOST, "cannot start %s: %s; install it under /usr or /usr/local",
                    name, failed->reason);
    g_autoptr(FileSet) files = fileset_overlay(command.program, NULL);
    g_autoptr(GBytes) script = bytes_from_string("#!/bin/sh\n");
    fileset_put(files, "pegmark_probe", script);
    command.program = files;
    command.argv = (const char *[]){COMMAND_PROGRAM "/pegmark_probe", NULL};
    g_autoptr(Outcome) control = runner_require(runner, &command, error);
    return control && (outcome_started(control) ||
                       fail(error, FAULT_HOST, "cannot start any program: %s", control->reason));
}

bool host_check_is_loader_error(const Outcome *outcome)
{
    Slice errors = slice_of_bytes(outcome->errors);
    return outcome->exit_code != 0 &&
           (slice_contains(errors, "error while loading shared libraries") ||
            slice_contains(errors, "' not found (required by "));
}

// Of what was linked here, the compiler's own libraries must load.
static bool check_libraries(Runner *runner, const Program *program, GError **error)
{
    FOR_EACH_FILE (file, program->files) {
        GBytes *own = fileset_get(program->recipe->own_files, file->name);
        if (!language_is_machine_code(slice_of_bytes(file->content)) ||
            (own && g_bytes_equal(own, file->content)))
            continue;
        const char *const argv[] = {"sh", "-c", "ldd \"./$0\" 2>&1", file->name, NULL};
        g_autoptr(Outcome) listing = compiler_run(runner, argv, program->files, NULL, error);
        if (!listing)
            return false;
        g_autofree char *text = slice_to_string(slice_of_bytes(listing->output));
        g_autofree char *library =
            search_first(program_is_native(program)
                             ? "(lib[\\w+.-]+\\.so[.\\d]*)[^/\\n]* not found"
                             : "(lib(?:stdc\\+\\+|gcc_s|\\w+san)\\.so[.\\d]*)[^/\\n]* not found",
                         text, NULL);
        if (library)
            return fail(error, FAULT_HOST,
                        "what this host's compiler builds needs a %s that the loader does not "
                        "find; add its folder to /etc/ld.so.conf and run ldconfig",
                        library);
    }
    return true;
}

bool host_check_start(Runner *runner, const Program *program, const Command *command,
                      const Outcome *outcome, GError **error)
{
    if (!outcome_started(outcome))
        return check_start(runner, *command, outcome, error);
    return !host_check_is_loader_error(outcome) || check_libraries(runner, program, error);
}

static bool asks_for_locale(const File *file)
{
    g_autoptr(Source) source =
        slice_contains(slice_of_bytes(file->content), "en_US") ? source_read(file, NULL) : NULL;
    for (int at = 0; source && at < source->code->count; at++) {
        g_autofree char *text = slice_to_string(code_quoted(source->code, at));
        int open = code_at(source->code, at).parent;
        if (g_str_has_prefix(text, "en_US.") && search_has("^en_US\\.(?i:utf-?8)", text) &&
            (code_is(source->code, open - 1, "setlocale locale") ||
             code_is(source->code, open - 2, "locale")))
            return true;
    }
    return false;
}

bool host_check_locale(Runner *runner, const Program *program, GError **error)
{
    const Recipe *recipe = program->recipe;
    bool asks = false;
    for (size_t i = 0; !asks && i < fileset_count(recipe->files); i++)
        asks = asks_for_locale(fileset_at(recipe->files, i));
    if (!asks)
        return true;
    g_autoptr(Outcome) locales =
        compiler_run(runner, (const char *[]){"locale", "-a", NULL}, NULL, NULL, error);
    return locales && (slice_contains(slice_of_bytes(locales->output), "en_US.utf8") ||
                       fail(error, FAULT_HOST,
                            "the program asks for the locale en_US.UTF-8, which this host lacks; "
                            "install it (on Debian: sudo apt-get install locales-all)"));
}

static bool has_broken_down(const Outcome *outcome)
{
    Slice errors = slice_of_bytes(outcome->errors);
    return slice_contains(errors, "Sanitizer has encountered a fatal error") ||
           slice_contains(errors, "Sanitizer failed to allocate") ||
           slice_contains(errors, "ASan cannot proceed") ||
           slice_contains(errors, "Sanitizer: CHECK failed") ||
           slice_contains(errors, "Sanitizer CHECK failed");
}

bool host_check_sanitizer(Runner *runner, const Program *program, const Outcome *outcome,
                          GError **error)
{
    if (!has_broken_down(outcome))
        return true;
    const BuildSettings settings = {.flags = (char *[]){(char *)"-fsanitize=address", NULL}};
    g_autoptr(Recipe) recipe = compiler_control_recipe(&LANGUAGE_C, program->recipe);
    recipe->kind = RECIPE_SOURCES;
    g_autoptr(Program) control = program_build(runner, recipe, &settings, NULL, error);
    if (!control || control->problem)
        return control != NULL;
    // The control's files make its command this student's own.
    Case empty = {
        .run = {.files = recipe->files,
                .limits = {
                    .cpu_ms = 2000, .memory_bytes = 256 * MB, .output_bytes = MB, .processes = 1}}};
    g_auto(Invocation) invocation = invocation_of(control, &empty);
    g_autoptr(Outcome) tried = runner_require(runner, &invocation.command, error);
    return tried && (outcome_exited(tried, 0) ||
                     fail(error, FAULT_HOST,
                          "AddressSanitizer cannot work on this host, so memory cannot be checked: "
                          "it needs ptrace, /proc and no `ulimit -v`"));
}
