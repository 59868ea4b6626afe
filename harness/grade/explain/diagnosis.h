// Finds the cause of a failure in how the run went, where that says more than the text it printed.
#pragma once

#include "grade/explain/explain.h"

// Unknown where the difference says it best. `site` is the line of a crash or of an endless loop.
// It and `replay` may be NULL.
Cause diagnose(const FailedCase *failed, const Outcome *replay, const char *site);

// The cause for a program that passes when it is typed to.
Cause diagnose_piping(const FailedCase *failed);
