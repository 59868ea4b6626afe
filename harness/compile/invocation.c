#include "compile/invocation.h"

#include "sandbox/sandbox.h"

#include <inttypes.h>
#include <signal.h>

enum {
    SHELL_SIGNAL_BASE = 128,
};

// For scripts and `run` lines, whose runtime is unknown.
static const Allowance unknown_runtime = {.threads = 32, .vast_address_space = true};

// One plain command can take the shell's place. Anything more needs the shell to stay.
static bool needs_shell(const char *line)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(line));
    return strpbrk(trimmed, ";&|(){}\n") || memchr(trimmed, '=', strcspn(trimmed, " "));
}

static void add_run_line(GStrvBuilder *argv, const char *run)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(run));
    bool places_args = strstr(run, "$@") != NULL;
    g_autofree char *line =
        g_strconcat(needs_shell(run) ? "" : "exec ", trimmed, places_args ? "" : " \"$@\"", NULL);
    g_strv_builder_add_many(argv, "sh", "-c", line, "sh", NULL);
}

static void add_filled_in(GStrvBuilder *argv, const char *word, const Recipe *recipe,
                          const Limits *limits)
{
    g_autofree char *memory = g_strdup_printf("%" PRId64, limits->memory_bytes / KB);
    g_autoptr(GString) filled = g_string_new(word);
    g_string_replace(filled, "{program}", SANDBOX_PROGRAM, 0);
    g_string_replace(filled, "{memory}", memory, 0);
    g_string_replace(filled, "{main}", recipe->main ? recipe->main : "", 0);
    g_strv_builder_add(argv, filled->str);
}

GStrv invocation_argv(const Recipe *recipe, char *const *args, const Limits *limits)
{
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    if (recipe->kind == RECIPE_COMMAND)
        add_run_line(argv, recipe->settings->run);
    else if (recipe->kind == RECIPE_EXECUTABLE)
        add_filled_in(argv, "{program}/{main}", recipe, limits);
    else
        for (const char *const *word = recipe->language->run; *word; word++)
            add_filled_in(argv, *word, recipe, limits);
    if (args)
        g_strv_builder_addv(argv, (const char **)args);
    return g_strv_builder_end(argv);
}

static bool is_script(const Recipe *recipe)
{
    return slice_of_bytes(fileset_get(recipe->files, recipe->main)).data[0] == '#';
}

Allowance invocation_allowance(const Recipe *recipe)
{
    if (recipe->kind == RECIPE_COMMAND || (recipe->kind == RECIPE_EXECUTABLE && is_script(recipe)))
        return unknown_runtime;
    return recipe->language ? recipe->language->allowance : (Allowance){0};
}

static bool ran_out_of_memory(const Outcome *outcome)
{
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++)
        if (language->out_of_memory &&
            slice_contains(slice_of_bytes(outcome->errors), language->out_of_memory))
            return true;
    return false;
}

void invocation_interpret(const Recipe *recipe, Outcome *outcome)
{
    int signal = outcome->code - SHELL_SIGNAL_BASE;
    if (outcome->end == END_EXIT && signal > 0 && signal <= SIGSYS &&
        recipe->kind == RECIPE_COMMAND && needs_shell(recipe->settings->run)) {
        outcome->end = END_SIGNAL;
        outcome->code = signal;
    }
    // An uncaught exception ends Java and Python with 1, and C++ by abort().
    bool is_managed = recipe->language && recipe->language->start != START_LINKED;
    bool gave_up = (outcome->end == END_SIGNAL && outcome->code == SIGABRT) ||
                   (is_managed && outcome_exited(outcome, 1));
    if (gave_up && ran_out_of_memory(outcome))
        outcome->end = END_MEMORY_LIMIT;
}
