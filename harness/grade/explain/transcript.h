// Shows what a program did: where its text differs, the run that led there, or all that it printed.
#pragma once

#include "grade/explain/explain.h"

// Gives the failure its `difference`, `dialogue` and `details`, as far as each helps. `replay` may
// be NULL. Returns the sentence on that difference, or NULL if there is none.
char *transcript_add(Failure *failure, const FailedCase *failed, const Outcome *replay);
