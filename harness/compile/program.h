// A submission, reference or checker that has been built, and can be run.
#pragma once

#include "compile/plan.h"
#include "run/runner.h"

typedef struct {
    Recipe *recipe;
    const BuildSettings *settings;
    FileSet *files;  // what was built, such as "a.out"; NULL with a `problem`
    char *problem;   // safe text that says why it cannot be run, or NULL
    char *diagnosis; // one plain sentence on the cause of that, or NULL
    char *compiler;  // its name and version, or NULL
    GStrv flags;     // what the compiler was given beyond its usual line
    bool is_sanitized;
} Program;

// `gcc_flags` (or NULL) are more flags for C and C++. A recipe that does not build still gives a
// Program, with a `problem`. An error means that nothing could have been built.
Program *program_build(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                       const char *const *gcc_flags, GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

// Whether it was built from C or C++.
bool program_is_native(const Program *program);

// What its runtime needs on top of a case's limits.
Allowance program_allowance(const Program *program);

// Runs it as `test` says. An error is the host's.
Outcome *program_run(Runner *runner, const Program *program, const Case *test, GError **error);

// Adds, as sentences and up to a few in all, the compiler's warnings that often explain a failure.
void program_add_warnings(Runner *runner, const Program *program, GPtrArray *warnings);
