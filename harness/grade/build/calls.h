// Builds a submission together with the driver for its calls. A call that does not compile is left
// out, so that it costs only its own case.
#pragma once

#include "grade/build/program.h"

// Adds to a set of strings the names that the calls and their setup have.
void calls_add_words(const CallSet *calls, const Language *language, GHashTable *words);

// Adds to `names`, borrowed, those of the submission's files that define what the calls name.
void calls_add_starts(const Recipe *recipe, const CallSet *calls, GPtrArray *names);

// Like compiler_compile() for `recipe`, which is the program's or a copy. It sets the program's
// `unmade_calls` and `defined`.
Outcome *calls_compile(Runner *runner, Program *program, const Recipe *recipe, GError **error);

// The report on the call of this number, if the program cannot make it; else NULL.
GBytes *calls_report_unmade(const Program *program, const char *call, guint number);
