#include "host/runner.h"

#include "grade/rules/rules.h"
#include "host/dwarf/executable.h"
#include "host/shortcuts.h"
#include "host/toolchain.h"
#include "run/implementation.h"
#include "run/sandbox/sandbox.h"

typedef struct {
    Runner runner;
    Runner *sandbox;
    Layers layers;
    ResidentJavac *javac;
} HostRunner;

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
    if (toolchain_takes_shortcuts())
        return shortcuts_run(sandbox, ((HostRunner *)runner)->javac, command);
    g_autoptr(Runner) fresh = sandbox_runner_new(((HostRunner *)runner)->layers);
    return runner_run(fresh, command);
}

static void clear(Runner *runner)
{
    resident_javac_free(((HostRunner *)runner)->javac);
    runner_free(((HostRunner *)runner)->sandbox);
}

Runner *host_runner_new(Layers layers)
{
    HostRunner *self = g_new(HostRunner, 1);
    *self =
        (HostRunner){{run, clear}, sandbox_runner_new(layers), layers, resident_javac_new(layers)};
    return &self->runner;
}
