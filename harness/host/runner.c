#include "host/runner.h"

#include "grade/rules/rules.h"
#include "host/dwarf/executable.h"
#include "host/shortcuts.h"
#include "host/toolchain.h"
#include "host/user_cache.h"
#include "run/implementation.h"
#include "run/sandbox/sandbox.h"
#include "run/store/runners.h"
#include "source/frameworks/framework.h"

#include <sys/file.h>
#include <unistd.h>

typedef struct {
    Runner runner;
    Runner *sandbox;
    Residents *residents;
} HostRunner;

// A test framework's main holds nothing of any student's, and takes up to half a minute to compile.
static Outcome *compile_once(Runner *sandbox, const Command *command)
{
    g_autofree char *toolchain = toolchain_of_system();
    g_autofree char *digest = command_sha256(command);
    g_autofree char *both = g_strconcat(digest, toolchain, NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    g_autofree char *path = NULL;
    int entry = user_cache_open(key, &path);
    if (entry < 0)
        return runner_run(sandbox, command);
    flock(entry, LOCK_EX);
    g_autoptr(RunStore) store = run_store_open(path, toolchain);
    g_autoptr(Runner) caching = caching_runner_new(store, sandbox, HOST_BUSY);
    g_autoptr(Outcome) outcome = runner_run(caching, command);
    close(entry);
    return outcome->end == END_UNAVAILABLE ? runner_run(sandbox, command)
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
    if (command->is_build && fileset_count(command->files) == 1 &&
        fileset_get(command->files, FRAMEWORK_MAIN))
        return compile_once(sandbox, command);
    return shortcuts_run(sandbox, ((HostRunner *)runner)->residents, command);
}

static void clear(Runner *runner)
{
    residents_free(((HostRunner *)runner)->residents);
    runner_free(((HostRunner *)runner)->sandbox);
}

Runner *host_runner_new(Layers layers)
{
    HostRunner *self = g_new(HostRunner, 1);
    *self = (HostRunner){{run, clear}, sandbox_runner_new(layers), residents_new(layers)};
    return &self->runner;
}
