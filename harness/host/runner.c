#include "host/runner.h"

#include "base/lists.h"
#include "grade/rules/rules.h"
#include "host/dwarf/executable.h"
#include "host/precompiled.h"
#include "host/shortcuts.h"
#include "host/toolchain.h"
#include "run/implementation.h"
#include "run/sandbox/sandbox.h"

typedef struct {
    Runner runner;
    Layers layers;
    Shortcuts shortcuts;
} HostRunner;

static Outcome *run(Runner *runner, const Command *command)
{
    const HostRunner *self = (HostRunner *)runner;
    if (g_str_equal(command->argv[0], RULES_READER)) {
        Outcome *outcome = outcome_new(END_EXIT, NULL);
        g_bytes_unref(outcome->output);
        outcome->output =
            executable_declarations(fileset_at(command->program, 0)->content, command->files);
        return outcome;
    }
    if (toolchain_takes_shortcuts())
        return shortcuts_run(&self->shortcuts, command);
    g_autoptr(Runner) fresh = sandbox_runner_new(self->layers);
    return runner_run(fresh, command);
}

static size_t announce(Runner *runner, const Command *command)
{
    return toolchain_takes_shortcuts() && command->is_build
               ? precompiled_announce(((HostRunner *)runner)->shortcuts.announced, command)
               : 0;
}

static void clear(Runner *runner)
{
    const Shortcuts *shortcuts = &((HostRunner *)runner)->shortcuts;
    g_hash_table_unref(shortcuts->announced);
    resident_javac_free(shortcuts->javac);
    runner_free(shortcuts->sandbox);
}

Runner *host_runner_new(Layers layers)
{
    HostRunner *self = g_new(HostRunner, 1);
    *self = (HostRunner){
        {run, clear, announce},
        layers,
        {sandbox_runner_new(layers), resident_javac_new(layers), string_table_new()},
    };
    return &self->runner;
}
