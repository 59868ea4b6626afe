// A submission, reference or checker that has been built, and can be run.
#pragma once

#include "grade/build/plan.h"
#include "run/runner.h"

typedef struct Program Program;
struct Program {
    Recipe *recipe;
    const BuildSettings *settings;
    FileSet *files;          // what was built, such as "a.out"; NULL with a `problem`
    char *problem;           // safe text that says why it cannot be run, or NULL
    char *diagnosis;         // one plain sentence on the cause of that, or NULL
    char *place;             // the line that the sentence is about, as in "main.c:7", or NULL
    char *compiler;          // its name and version, or NULL
    GString *warned;         // the stderr of each step of its build
    bool has_all_warnings;   // ...and no second run of the compiler would find more
    GStrv flags;             // what the compiler was given beyond its usual line
    GPtrArray *undefined;    // of safe text: what unit tests use that nothing defines; or NULL
    GPtrArray *unmade_calls; // for each call that does not compile its report, else NULL; or NULL
    GHashTable *defined;     // with calls: the set of the names that are not the library's
    bool is_sanitized;       // it has a sanitizer's library in it
    bool checks_memory; // ...since the suite asks for one that finds leaks and invalid accesses
    Program **twin;     // the same with such checks, once program_with_checks() has built it
};

void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

// Whether it was built from C or C++.
bool program_is_native(const Program *program);

// The jars of its test framework and of the instructor, which lie in `folder`; each before a colon.
char *program_libraries(const Program *program, const char *folder);

// Adds those of `files` that are no code, which a program may open or load as it runs.
void program_add_resources(FileSet *resources, const FileSet *files);
