// A submission, reference or checker that has been built, and can be run.
#pragma once

#include "grade/build/plan.h"
#include "run/runner.h"

typedef struct Program Program;
struct Program {
    Recipe *recipe;
    const BuildSettings *settings;
    FileSet *files;       // what was built, such as "a.out"; NULL with a `problem`
    char *problem;        // safe text that says why it cannot be run, or NULL
    char *diagnosis;      // one plain sentence on the cause of that, or NULL
    char *compiler;       // its name and version, or NULL
    GStrv flags;          // what the compiler was given beyond its usual line
    GPtrArray *undefined; // of safe text: what unit tests use that nothing defines; or NULL
    bool is_sanitized;    // it has a sanitizer's library in it
    bool checks_memory;   // ...since the suite asks for one that finds leaks and invalid accesses
    Program **twin;       // the same with such checks, once program_with_checks() has built it
};

// `gcc_flags` (or NULL) are more flags for C and C++. A recipe that does not build still gives a
// Program, with a `problem`. An error means that nothing could have been built.
Program *program_build(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                       const char *const *gcc_flags, GError **error);
// The same, with checks of its use of memory if it is C or C++.
Program *program_build_with_checks(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                                   GError **error);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

// The same C or C++ program with such checks, built when first asked for. It is borrowed, and may
// have a `problem`. An error is the host's.
const Program *program_with_checks(Runner *runner, const Program *program, GError **error);

// One of its C or C++ files to an object file; see compiler_compile_alone().
Outcome *program_compile_alone(Runner *runner, const Program *program, const char *name,
                               GError **error);

// Whether it was built from C or C++.
bool program_is_native(const Program *program);

// What its runtime needs on top of a case's limits.
Allowance program_allowance(const Program *program);

// Runs it as `test` says. An error is the host's.
Outcome *program_run(Runner *runner, const Program *program, const Case *test, GError **error);

// Runs it while it talks to `partner`, which is run as `its_case` says.
Outcome *program_converse(Runner *runner, const Program *program, const Case *test,
                          const Program *partner, const Case *its_case, GError **error);

// Adds, as sentences and up to a few in all, the compiler's warnings that often explain a failure.
void program_add_warnings(Runner *runner, const Program *program, GPtrArray *warnings);
