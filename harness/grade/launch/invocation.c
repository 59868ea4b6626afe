#include "grade/launch/invocation.h"

#include "base/search.h"
#include "grade/build/memory_checks.h"
#include "grade/build/shell_line.h"
#include "grade/launch/call.h"
#include "source/frameworks/report.h"

#include <inttypes.h>

// A script that names one of these gets the host's, wherever its own machine kept it.
#define INTERPRETERS "bash|sh|zsh|python[\\d.]*|perl|ruby|node|lua|php|tclsh|Rscript|racket|guile"
#define YOUNG_HEAP_BYTES (32 * MB)

enum {
    CHECKS_SLOWDOWN = 4,
    CHECKS_MEMORY_FACTOR = 3,
};

static const char *const report_only[] = {FRAMEWORK_REPORT, NULL};

// For scripts and `run` lines, whose runtime is unknown.
static const Allowance unknown_runtime = {.threads = 32, .vast_address_space = true};

static bool is_machine_code(const Recipe *recipe)
{
    GBytes *start =
        recipe->kind == RECIPE_EXECUTABLE ? fileset_get(recipe->files, recipe->main) : NULL;
    return recipe->kind == RECIPE_SOURCES ? recipe->language->is_native
                                          : language_is_machine_code(slice_of_bytes(start));
}

Allowance program_allowance(const Program *program)
{
    const Recipe *recipe = program->recipe;
    Allowance allowance = recipe->kind == RECIPE_SOURCES ? recipe->language->allowance
                          : is_machine_code(recipe)      ? (Allowance){0}
                                                         : unknown_runtime;
    allowance.threads += program->settings->is_for_shell && recipe->kind == RECIPE_SOURCES
                             ? unknown_runtime.threads
                             : 0;
    allowance.vast_address_space |= program->settings->is_for_shell;
    const Framework *framework = program->settings->framework;
    allowance.cpu_ms += framework ? framework->allowance.cpu_ms : 0;
    allowance.memory_mb += framework ? framework->allowance.memory_mb : 0;
    allowance.threads += framework ? framework->allowance.threads : 0;
    return allowance;
}

const char *invocation_shell_line(const Program *program, const Case *test)
{
    return test->shell_line ?: program->settings->run;
}

static bool is_script(const Recipe *recipe)
{
    return recipe->kind == RECIPE_SOURCES
               ? recipe->language->is_script
               : recipe->kind == RECIPE_EXECUTABLE && !is_machine_code(recipe);
}

// The same for every student, so that an author can expect it in a usage message.
static char *name_of(const Program *program)
{
    const Recipe *recipe = program->recipe;
    GStrv required = program->settings->required_files;
    g_autofree char *file = required ? g_path_get_basename(required[0]) : NULL;
    bool is_source = file && language_of_file(file);
    if (program->settings->is_for_staff)
        return g_strconcat(COMMAND_PROGRAM "/", recipe->main ?: "a.out", NULL);
    if (!is_machine_code(recipe))
        return g_strdup(is_source ? file : recipe->language ? recipe->language->usual_file : "");
    return is_source ? g_strdup_printf("./%.*s", (int)(strrchr(file, '.') - file), file)
                     : g_strdup("./a.out");
}

static void add_filled_in(GStrvBuilder *words, const char *const *templates, const Program *program,
                          const Invocation *invocation)
{
    const Framework *framework = program->settings->framework;
    const char *main = (framework                  ? framework->main
                        : program->settings->calls ? program->recipe->language->calls->main
                                                   : NULL)
                           ?: program->recipe->main;
    g_autofree char *heap = g_strdup_printf(
        "%" PRId64, (invocation->command.limits.memory_bytes + YOUNG_HEAP_BYTES) / KB);
    g_autofree char *libraries = program_libraries(program, COMMAND_PROGRAM);
    for (; *templates; templates++) {
        g_autoptr(GString) filled = g_string_new(*templates);
        g_string_replace(filled, "{program}", COMMAND_PROGRAM, 0);
        g_string_replace(filled, "{heap}", heap, 0);
        g_string_replace(filled, "{name}", invocation->name, 0);
        g_string_replace(filled, "{libraries}", libraries, 0);
        g_string_replace(filled, "{main}", main ?: "", 0);
        g_string_replace(filled, "{test}", invocation->test ?: "", 0);
        g_strv_builder_add(words, filled->str);
    }
}

static void add_interpreter(GStrvBuilder *argv, const Recipe *recipe)
{
    Slice rest = slice_of_bytes(fileset_get(recipe->files, recipe->main)), first;
    slice_next_line(&rest, &first);
    g_autofree char *line = g_strndup(first.data, first.length);
    g_autofree char *call =
        search_first("^#!\\s*\\S*/(?:env\\s+)?((?:" INTERPRETERS ")(?: -\\w+)?)\\s*$", line, NULL);
    g_auto(GStrv) words = g_strsplit(call ?: "", " ", -1);
    for (char **word = words; *word; word++)
        g_strv_builder_add(argv, g_str_has_prefix(*word, "python") ? "python3" : *word);
}

static GStrv argv_for(const Program *program, const Case *test, const Invocation *invocation)
{
    const Recipe *recipe = program->recipe;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    const char *line = invocation_shell_line(program, test);
    if (recipe->kind == RECIPE_EXECUTABLE && is_script(recipe) && !line)
        add_interpreter(argv, recipe);
    if (line)
        shell_line_add(argv, program->checks_memory ? MEMORY_SHELL_START : "", line,
                       test->run.argv && *test->run.argv);
    else
        add_filled_in(argv,
                      recipe->kind == RECIPE_SOURCES ? recipe->language->run
                                                     : (const char *[]){"{program}/{main}", NULL},
                      program, invocation);
    if (program->settings->framework)
        add_filled_in(argv, program->settings->framework->arguments, program, invocation);
    else if (test->run.argv)
        g_strv_builder_addv(argv, (const char **)test->run.argv);
    return g_strv_builder_end(argv);
}

static GStrv environment_for(const Program *program, const Case *test, const Invocation *invocation)
{
    const Recipe *recipe = program->recipe;
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    if (recipe->kind == RECIPE_SOURCES)
        add_filled_in(all, recipe->language->environment, program, invocation);
    if (program->settings->framework)
        add_filled_in(all, program->settings->framework->environment, program, invocation);
    GStrv environment = g_strv_builder_end(all);
    for (const char *const *own = test->run.environment; own && *own; own++) {
        g_autofree char *name = g_strndup(*own, strcspn(*own, "="));
        environment = g_environ_setenv(environment, name, strchr(*own, '=') + 1, TRUE);
    }
    if (program->settings->framework)
        environment =
            framework_environment(environment, program->settings->tests, invocation->test);
    if (test->call.code)
        environment = call_environment(environment, program, test);
    return program->is_sanitized ? memory_checks_environment(environment, program->checks_memory)
                                 : environment;
}

static void add_link(FileSet *links, const char *script, const char *name)
{
    const char *slash = strrchr(script, '/');
    g_autofree char *path =
        g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - script) : 0, script, name);
    g_autoptr(GBytes) target = bytes_from_string(name);
    if (!g_str_equal(path, script))
        fileset_put(links, path, target);
}

// On a laptop the folder of a script is its working folder, and many look for their files there.
static FileSet *links_for(const char *script, const Command *trial)
{
    FileSet *links = fileset_new();
    FOR_EACH_FILE (file, trial->files) {
        bool is_folder = g_str_has_suffix(file->name, "/" FILESET_EMPTY_FOLDER);
        g_autofree char *name = is_folder ? g_path_get_dirname(file->name) : g_strdup(file->name);
        add_link(links, script, name);
    }
    for (const char *const *name = trial->collect; name && *name; name++)
        add_link(links, script, *name);
    return links;
}

// A `run` line expects to find the program in the working folder, and so does a program that starts
// itself again by its name. NULL if the case's own files will do.
static FileSet *files_for(const Program *program, const Command *trial, const char *name)
{
    const Recipe *recipe = program->recipe;
    if (recipe->kind == RECIPE_COMMAND)
        return fileset_overlay(program->files, trial->files);
    bool is_for_shell = program->settings->is_for_shell;
    bool has_name = program_is_native(program) && g_str_has_prefix(name, "./");
    if (!is_for_shell && (trial->limits.processes == 1 || !has_name))
        return NULL;
    FileSet *files =
        is_for_shell ? fileset_overlay(recipe->own_files, recipe->given) : fileset_new();
    fileset_put_all(files, is_for_shell ? program->files : NULL);
    if (has_name)
        fileset_put(files, name + strlen("./"), fileset_at(program->files, 0)->content);
    fileset_put_all(files, trial->files);
    return files;
}

// As in an IDE, tests run in the folder of the project.
static FileSet *files_for_test(const Program *program, const Command *trial)
{
    const Recipe *recipe = program->recipe;
    FileSet *files =
        is_script(recipe) ? fileset_overlay(recipe->own_files, recipe->given) : fileset_new();
    program_add_resources(files, recipe->own_files);
    program_add_resources(files, recipe->given);
    fileset_put_all(files, trial->files);
    return files;
}

// Leaks are looked for by one more process, which stops the program to read its memory.
static void allow_for_checks(Command *command)
{
    command->traces_itself = true;
    command->limits.processes++;
    command->limits.cpu_ms *= CHECKS_SLOWDOWN;
    command->limits.memory_bytes = CHECKS_MEMORY_FACTOR * command->limits.memory_bytes + 128 * MB;
}

Invocation invocation_of(const Program *program, const Case *test)
{
    const Recipe *recipe = program->recipe;
    Invocation made = {test->run, .name = name_of(program), .test = test->checks.unit_test};
    made.argv = argv_for(program, test, &made);
    made.environment = environment_for(program, test, &made);
    made.collected = test->call.code ? call_collected(test) : NULL;
    made.files = test->call.code                ? call_files(program, test)
                 : program->settings->framework ? files_for_test(program, &test->run)
                                                : files_for(program, &test->run, made.name);
    made.links = is_script(recipe) && !program->settings->is_for_staff
                     ? links_for(recipe->main, &test->run)
                     : NULL;

    Command *command = &made.command;
    command->argv = (const char *const *)made.argv;
    command->name = is_machine_code(recipe) && !test->shell_line && !program->settings->framework
                        ? made.name
                        : NULL;
    command->environment = (const char *const *)made.environment;
    command->files = made.files ?: command->files;
    command->program = recipe->kind == RECIPE_COMMAND ? NULL : program->files;
    command->links = made.links;
    command->collect = (const char *const *)made.collected ?: command->collect;
    Allowance allowance = program_allowance(program);
    command->vast_address_space |= allowance.vast_address_space || program->is_sanitized;
    command->limits.cpu_ms += allowance.cpu_ms;
    command->limits.memory_bytes += allowance.memory_mb * MB;
    command->limits.processes += allowance.threads;
    if (program->checks_memory)
        allow_for_checks(command);
    if (program->settings->framework)
        command->collect = report_only;
    if (case_has_free_prompts(test) && command->streams == STREAMS_PIPES)
        command->streams = STREAMS_LINES;
    return made;
}

static bool tells_of_program_folder(GBytes *text)
{
    g_autofree char *words = slice_to_string(slice_of_bytes(text));
    return search_has("\\[Errno \\d+\\] [^:\\n]*: '[^'\\n]*/program/", words);
}

bool invocation_move_script(Invocation *invocation, const Program *program, const Outcome *outcome)
{
    if (!invocation->links || !(tells_of_program_folder(outcome->errors) ||
                                tells_of_program_folder(fileset_get(outcome->files, CALL_REPORT))))
        return false;
    for (char **word = invocation->argv; *word; word++)
        if (g_str_has_prefix(*word, COMMAND_PROGRAM "/")) {
            g_autofree char *before = *word;
            const char *name = before + strlen(COMMAND_PROGRAM "/");
            *word = g_strconcat(*name == '-' ? "./" : "", name, NULL);
        }
    g_autoptr(FileSet) own = invocation->files;
    invocation->files = fileset_overlay(program->files, invocation->command.files);
    invocation->command.files = invocation->files;
    return true;
}

void invocation_clear(Invocation *invocation)
{
    g_strfreev(invocation->argv);
    g_strfreev(invocation->environment);
    g_strfreev(invocation->collected);
    g_free(invocation->name);
    fileset_free(invocation->files);
    fileset_free(invocation->links);
}
