// run/ answers how a command is run. A Command goes in and an Outcome comes back. sandbox/ runs it
// under limits, and store/ remembers what came of it.
//
// The one way in which anything is compiled or run. Callers cannot tell which runner they have:
// the sandbox (run/sandbox/runner.h), this host's tools around it (host/runner.h), one that
// remembers (run/store/runners.h), or a test's.
#pragma once

#include "base/error.h"
#include "run/command.h"
#include "run/outcome.h"

typedef struct Runner Runner;

// Never NULL. Where the host is at fault, the outcome is END_UNAVAILABLE.
Outcome *runner_run(Runner *runner, const Command *command);

// For a command without which there is no score: END_UNAVAILABLE becomes a FAULT_HOST.
Outcome *runner_require(Runner *runner, const Command *command, GError **error);

// Says that the command is to come. Returns how many have been announced that could share something
// with it, such as a precompiled header. From this many on, the first of them to be run makes that.
size_t runner_announce(Runner *runner, const Command *command);
#define RUNNER_ENOUGH_ANNOUNCED 8

// A runner that wraps another does not free it, unless it says so.
void runner_free(Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

// Safe text from a compiler or a runtime, without the runner's folders in its paths and without
// GCC's temporary files, which mean nothing to a student and differ from run to run.
char *runner_hide_paths(const char *text);
