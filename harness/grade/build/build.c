#include "grade/build/build.h"

#include "base/search.h"
#include "grade/build/build_diagnosis.h"
#include "grade/build/calls.h"
#include "grade/build/compiler.h"
#include "grade/build/memory_checks.h"
#include "grade/build/shell_line.h"
#include "grade/build/unit_tests.h"
#include "grade/build/warnings.h"

#include <stdlib.h>

// Where a compiler names one of the files that pegmark adds to a build as the place of an error.
#define ERROR_IN_ADDED_FILE                                                                        \
    "(?m)^(?|(?:\\./)?([Pp]egmark\\w+\\.\\w+):[\\d:]+ (?:fatal )?error|In file included from "     \
    "(pegmark_main\\.cpp)"                                                                         \
    "|(pegmark_start\\.\\w+):[\\d:]+ note: in expansion of macro"                                  \
    "|  File \"\\.pegmark/(\\w+\\.py)\")"

static void take_outcome(Program *program, Outcome *outcome)
{
    program_note_warnings(program, outcome);
    program->has_all_warnings =
        outcome->has_all_warnings && !program->settings->framework && !program->settings->calls;
    if (outcome_exited(outcome, 0) && fileset_count(outcome->files) > 0)
        program->files = g_steal_pointer(&outcome->files);
    else
        program->problem = compiler_describe_failure(outcome);
    if (program->files && program->recipe->language &&
        program->recipe->language->library_extension) {
        program_add_resources(program->files,
                              program->settings->framework ? program->recipe->own_files : NULL);
        program_add_resources(program->files, program->recipe->given);
    }
}

static bool makes_warnings_errors(GStrv flags)
{
    for (; flags && *flags; flags++)
        if (g_str_has_prefix(*flags, "-Werror"))
            return true;
    return false;
}

// Flags are for GCC, unless the suite takes one language only.
static GStrv flags_for(const Program *program, const char *const *gcc_flags)
{
    const BuildSettings *settings = program->settings;
    bool is_native = program_is_native(program);
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    bool takes_flags = is_native || (settings->languages && !settings->languages[1]);
    // pegmark reads the compiler's messages, so they must keep their usual form.
    for (char **flag = settings->flags; takes_flags && flag && *flag; flag++)
        if (!g_str_has_prefix(*flag, "-fdiagnostics-") &&
            !g_str_has_prefix(*flag, "-fno-diagnostics-"))
            g_strv_builder_add(flags, *flag);
    const char *(*flag_for)(int) = program->recipe->language->flag_for;
    const char *evening =
        flag_for ? flag_for((int)strtol(strchr(program->compiler, ' '), NULL, 10)) : NULL;
    g_strv_builder_add_many(flags, evening, NULL);
    g_autofree char *libraries = program_libraries(program, ".");
    if (*libraries) {
        *strrchr(libraries, ':') = '\0';
        g_strv_builder_add_many(flags, "-cp", libraries, NULL);
    }
    if (is_native && !makes_warnings_errors(settings->flags))
        g_strv_builder_add(flags, WARNINGS_OF_CRASHES_FLAG);
    if (gcc_flags && is_native)
        g_strv_builder_addv(flags, (const char **)gcc_flags);
    return g_strv_builder_end(flags);
}

// Sets `complaint` to why an empty program does not build, or to NULL if it does.
static bool try_control(Runner *runner, const Language *language, const Recipe *failed, GStrv flags,
                        char **complaint, GError **error)
{
    g_autoptr(Recipe) control = compiler_control_recipe(language, failed);
    g_autoptr(Outcome) outcome = compiler_compile(runner, control, flags, error);
    *complaint = outcome && !outcome_exited(outcome, 0) ? compiler_describe_failure(outcome) : NULL;
    return outcome != NULL;
}

// A failure counts against the student only if an empty program does build, or if the suite's flags
// show that it is meant for the other of C and C++.
static bool settle_blame(Runner *runner, Program *program, GStrv flags, GError **error)
{
    const Recipe *recipe = program->recipe;
    const Language *language = recipe->language;
    const Language *other = language->sibling;
    g_autofree char *with_flags = NULL, *without = NULL, *in_other = NULL;
    if (!try_control(runner, language, recipe, flags, &with_flags, error))
        return false;
    if (!with_flags)
        return true;
    if (!try_control(runner, language, recipe, NULL, &without, error))
        return false;
    if (without)
        return fail(error, FAULT_HOST, "%s cannot build even an empty program: %s",
                    language->compile[0], with_flags);
    if (program->settings->languages || !other ||
        !try_control(runner, other, recipe, flags, &in_other, NULL) || in_other)
        return fail(error, FAULT_CALLER, "no %s program builds with the suite's build.flags: %s",
                    language->title, with_flags);
    g_free(program->problem);
    program->problem = g_strdup_printf("This assignment is built as %s, but this is %s.",
                                       other->title, language->title);
    return true;
}

static bool check_added_files(const Program *program, GError **error)
{
    g_autofree char *name = search_first(ERROR_IN_ADDED_FILE, program->problem, NULL);
    g_autofree char *complaint = name ? build_first_error(strstr(program->problem, name)) : NULL;
    return !name || fileset_get(program->recipe->own_files, name) ||
           fail(error, FAULT_HOST,
                "pegmark's own %s does not build (%s); check the suite's build.flags, and this "
                "host's compiler and test framework",
                name, complaint);
}

static bool build_sources(Runner *runner, Program *program, const char *const *gcc_flags,
                          GError **error)
{
    const Recipe *recipe = program->recipe;
    program->compiler = compiler_version(runner, recipe->language, error);
    if (!program->compiler)
        return false;
    g_auto(GStrv) flags = flags_for(program, gcc_flags);
    bool wraps_main = program_is_native(program) && program->checks_memory;
    program->flags = compiler_flags_and(flags, wraps_main ? MEMORY_FLAGS : NULL);
    g_autoptr(Recipe) checked = wraps_main ? memory_checks_recipe(recipe) : NULL;
    g_autoptr(Outcome) outcome =
        program->settings->framework ? unit_tests_compile(runner, program, checked ?: recipe, error)
        : program->settings->calls
            ? calls_compile(runner, program, checked ?: recipe, error)
            : compiler_compile(runner, checked ?: recipe, program->flags, error);
    if (outcome)
        take_outcome(program, outcome);
    return outcome && (!program->problem || (settle_blame(runner, program, flags, error) &&
                                             check_added_files(program, error)));
}

static bool build_by_command(Runner *runner, Program *program, GError **error)
{
    const char *line = program->settings->command;
    const char *const argv[] = {"sh", "-c", line, NULL};
    g_autoptr(Outcome) outcome = compiler_run(runner, argv, program->recipe->files, "*", error);
    if (outcome)
        take_outcome(program, outcome);
    return outcome && shell_line_check_found(runner, line, outcome, error);
}

static bool has_sanitizer(const Program *program)
{
    FOR_EACH_FILE (file, program->files) {
        Slice content = slice_of_bytes(file->content);
        if (language_is_machine_code(content) &&
            (slice_contains(content, "__asan_init") || slice_contains(content, "__lsan_init") ||
             slice_contains(content, "__tsan_init") || slice_contains(content, "liblsan.so")))
            return true;
    }
    return false;
}

static Program *build(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                      const char *const *gcc_flags, bool checks_memory, GError **error)
{
    g_autoptr(Program) program = g_new(Program, 1);
    *program = (Program){g_rc_box_acquire(recipe),
                         settings,
                         .problem = g_strdup(recipe->problem),
                         .warned = g_string_new(NULL),
                         .checks_memory = checks_memory,
                         .twin = g_new0(Program *, 1)};
    bool built = true;
    if (recipe->kind == RECIPE_SOURCES)
        built = build_sources(runner, program, gcc_flags, error);
    else if (recipe->kind == RECIPE_COMMAND && settings->command)
        built = build_by_command(runner, program, error);
    else if (!recipe->problem)
        program->files = fileset_overlay(recipe->files, NULL);
    if (built && program->problem)
        build_diagnose(program);
    program->is_sanitized = has_sanitizer(program);
    program->checks_memory &= program->is_sanitized;
    return built ? g_steal_pointer(&program) : NULL;
}

Program *program_build(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                       const char *const *gcc_flags, GError **error)
{
    return build(runner, recipe, settings, gcc_flags, memory_checks_are_asked_for(settings), error);
}

Program *program_build_with_checks(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                                   GError **error)
{
    g_autoptr(GError) cause = NULL;
    // An optimizer would drop the very allocations and accesses that are to be checked.
    Program *program = build(runner, recipe, settings,
                             (const char *[]){"-O0", "-fsanitize=address", NULL}, true, &cause);
    if (cause)
        fail(error, strstr(cause->message, "asan") ? FAULT_HOST : error_fault(cause), "%s",
             cause->message);
    return program;
}

const Program *program_with_checks(Runner *runner, const Program *program, GError **error)
{
    if (!program->checks_memory && !*program->twin)
        *program->twin =
            program_build_with_checks(runner, program->recipe, program->settings, error);
    return program->checks_memory ? program : *program->twin;
}
