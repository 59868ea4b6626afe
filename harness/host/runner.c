#include "host/runner.h"

#include "dwarf/executable.h"
#include "host/header_cache.h"
#include "language/language.h"
#include "rules/rules.h"
#include "run/implementation.h"
#include "sandbox/sandbox.h"

typedef struct {
    Runner runner;
    Runner *sandbox;
} HostRunner;

// Gold links C++ several times faster. A suite that says how to link gets what it asked for.
static bool can_use_gold(const char *const *argv)
{
    static const char *const linker_flags[] = {"-fuse-ld", "-Wl,", "-Xlinker", "-l", "-static"};
    for (; *argv; argv++)
        for (size_t i = 0; i < G_N_ELEMENTS(linker_flags); i++)
            if (g_str_has_prefix(*argv, linker_flags[i]) && !g_str_equal(*argv, "-lm"))
                return false;
    g_autofree char *gold = sandbox_find_program("ld.gold");
    return gold != NULL;
}

// Shortcuts change the wording of errors, and must never be the cause of one.
static Outcome *compile_with_shortcuts(Runner *sandbox, const Command *command)
{
    g_autofree char *headers = header_cache_find(sandbox, command);
    bool gold = can_use_gold(command->argv);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command->argv);
    if (headers)
        g_strv_builder_add(builder, "-I" COMMAND_SHARED);
    if (gold)
        g_strv_builder_add(builder, "-fuse-ld=gold");
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    Command quick = *command;
    quick.argv = (const char *const *)argv;
    quick.shared_folder = headers;
    g_autoptr(Outcome) outcome = runner_run(sandbox, &quick);
    bool was_refused = outcome->end == END_EXIT && outcome->exit_code != 0;
    return was_refused && (headers || gold) ? runner_run(sandbox, command)
                                            : g_steal_pointer(&outcome);
}

static Outcome *run(Runner *runner, const Command *command)
{
    Runner *sandbox = ((HostRunner *)runner)->sandbox;
    if (g_str_equal(command->argv[0], RULES_READER)) {
        Outcome *outcome = outcome_new(END_EXIT, NULL);
        g_bytes_unref(outcome->output);
        outcome->output =
            executable_declarations(fileset_at(command->program, 0)->content, command->files);
        return outcome;
    }
    bool compiles_cxx = command->files && g_str_equal(command->argv[0], LANGUAGE_CXX.compile[0]);
    return compiles_cxx ? compile_with_shortcuts(sandbox, command) : runner_run(sandbox, command);
}

static void clear(Runner *runner)
{
    runner_free(((HostRunner *)runner)->sandbox);
}

Runner *host_runner_new(Layers layers)
{
    HostRunner *self = g_new(HostRunner, 1);
    *self = (HostRunner){{run, clear}, sandbox_runner_new(layers)};
    return &self->runner;
}
