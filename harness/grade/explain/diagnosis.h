// The causes of a failure that lie in how the run went, rather than in the text that it printed.
#pragma once

#include "grade/explain/explain.h"

// One sentence of safe text, or NULL where the difference says it best. `replay` and `crash_site`
// may be NULL.
char *diagnose(const FailedCase *failed, const Outcome *replay, const char *crash_site);

// The sentence for a program that passes when it is typed to.
char *diagnose_piping(const FailedCase *failed);

// The exception that a language's runtime reported on stderr as uncaught, in safe text; or NULL.
char *uncaught_exception(const Outcome *outcome);
