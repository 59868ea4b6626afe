// How a built program is started, and what its runtime's way of dying means.
#include "compile/compiler.h"
#include "compile/shell_line.h"

#include <inttypes.h>

// For scripts and `run` lines, whose runtime is unknown.
static const Allowance unknown_runtime = {.threads = 32, .vast_address_space = true};

static void add_filled_in(GStrvBuilder *argv, const char *word, const Recipe *recipe,
                          const Limits *limits)
{
    g_autofree char *memory = g_strdup_printf("%" PRId64, limits->memory_bytes / KB);
    g_autoptr(GString) filled = g_string_new(word);
    g_string_replace(filled, "{program}", COMMAND_PROGRAM, 0);
    g_string_replace(filled, "{memory}", memory, 0);
    g_string_replace(filled, "{main}", recipe->main ? recipe->main : "", 0);
    g_strv_builder_add(argv, filled->str);
}

static GStrv argv_for(const Program *program, const Command *trial)
{
    const Recipe *recipe = program->recipe;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    if (recipe->kind == RECIPE_COMMAND)
        shell_line_add(argv, program->settings->run);
    else if (recipe->kind == RECIPE_EXECUTABLE)
        add_filled_in(argv, "{program}/{main}", recipe, &trial->limits);
    else
        for (const char *const *word = recipe->language->run; *word; word++)
            add_filled_in(argv, *word, recipe, &trial->limits);
    if (trial->argv)
        g_strv_builder_addv(argv, (const char **)trial->argv);
    return g_strv_builder_end(argv);
}

Allowance program_allowance(const Program *program)
{
    const Recipe *recipe = program->recipe;
    if (recipe->kind == RECIPE_SOURCES)
        return recipe->language->allowance;
    GBytes *start = recipe->main ? fileset_get(recipe->files, recipe->main) : NULL;
    return language_is_machine_code(slice_of_bytes(start)) ? (Allowance){0} : unknown_runtime;
}

// An uncaught exception ends Java and Python with 1, and C++ by abort().
static bool ran_out_of_memory(const Program *program, const Outcome *outcome)
{
    bool is_managed = program->recipe->language && !program_is_native(program);
    if (!outcome_crashed(outcome, CRASH_ABORT) && !(is_managed && outcome_exited(outcome, 1)))
        return false;
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++)
        if (language->out_of_memory &&
            slice_contains(slice_of_bytes(outcome->errors), language->out_of_memory))
            return true;
    return false;
}

// A program can be made so that it does not start. That counts against the student only if an
// empty script does start in its place.
static bool check_start(Runner *runner, Command command, const Outcome *failed, GError **error)
{
    const char *name = command.argv[0];
    if (!g_str_has_prefix(name, COMMAND_PROGRAM))
        return fail(error, FAULT_HOST, "cannot start %s: %s", name, failed->reason);
    g_autoptr(FileSet) files = fileset_overlay(command.program, NULL);
    g_autoptr(GBytes) script = bytes_from_string("#!/bin/sh\n");
    fileset_put(files, "pegmark_probe", script);
    command.program = files;
    command.argv = (const char *[]){COMMAND_PROGRAM "/pegmark_probe", NULL};
    g_autoptr(Outcome) control = runner_require(runner, &command, error);
    return control && (outcome_started(control) ||
                       fail(error, FAULT_HOST, "cannot start any program: %s", control->reason));
}

Outcome *program_run(Runner *runner, const Program *program, const Case *test, GError **error)
{
    const Command *trial = &test->run;
    // A suite's `run` line expects to find the program in the working folder.
    const char *line = program->recipe->kind == RECIPE_COMMAND ? program->settings->run : NULL;
    g_autoptr(FileSet) in_place = line ? fileset_overlay(program->files, trial->files) : NULL;
    g_auto(GStrv) argv = argv_for(program, trial);
    Allowance allowance = program_allowance(program);
    Command command = *trial;
    command.argv = (const char *const *)argv;
    command.files = line ? in_place : trial->files;
    command.program = line ? NULL : program->files;
    command.vast_address_space = allowance.vast_address_space || program->is_sanitized;
    command.limits.cpu_ms += allowance.cpu_ms;
    command.limits.memory_bytes += allowance.memory_mb * MB;
    command.limits.processes += allowance.threads;

    g_autoptr(Outcome) outcome = runner_require(runner, &command, error);
    if (!outcome || (!outcome_started(outcome) && !check_start(runner, command, outcome, error)) ||
        (line && !shell_line_check_found(runner, line, outcome, error)))
        return NULL;
    if (line)
        shell_line_interpret(line, test->checks.exit_code, outcome);
    if (ran_out_of_memory(program, outcome)) {
        outcome->end = END_MEMORY_LIMIT;
        outcome->exit_code = 0;
    }
    return g_steal_pointer(&outcome);
}
