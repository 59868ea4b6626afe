// Finds the cause of a failure in how the run went, where that says more than the text it printed.
#pragma once

#include "grade/explain/explain.h"

// Unknown where the difference says it best. `replay` and `crash_site` may be NULL.
Cause diagnose(const FailedCase *failed, const Outcome *replay, const char *crash_site);

// The cause for a program that passes when it is typed to.
Cause diagnose_piping(const FailedCase *failed);
