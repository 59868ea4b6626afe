// Follows one run from its start to its end: feeds it, takes its output, and holds it to its
// limits.
#pragma once

#include "run/sandbox/box.h"

// The outcome has no `files` yet. When this returns, no process of the run is left. After an error
// the supervisor must exit, which is what closes the descriptors of a half-made run.
Outcome *monitor_run(const Box *box, const Command *command, GError **error);
