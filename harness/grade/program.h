// A submission, reference or checker that has been built, and can be run. Builds and runs come
// from the workshop's store when they are there, and go into it when they are not.
#pragma once

#include "compile/recipe.h"
#include "grade/workshop.h"

typedef struct Program Program;

typedef struct {
    const FileSet *files;
    const BuildSettings *settings; // must outlive the program
    const char *const *gcc_flags;  // more flags for C and C++, or NULL
    bool with_declarations;        // for source rules
} ProgramSource;

// A program that does not build is still a Program: see program_problem(). An error means that
// nothing could have been built.
Program *program_open(const Workshop *workshop, const ProgramSource *source, GError **error);
void program_close(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_close)

// Safe text that says why it cannot be run, or NULL if it can.
const char *program_problem(const Program *program);

const Recipe *program_recipe(const Program *program);
const char *program_compiler(const Program *program);   // or NULL
GVariant *program_declarations(const Program *program); // for rules_apply(), or NULL

// What was built, such as "a.out". Borrowed.
const FileSet *program_files(Program *program, GError **error);

// All but `limits` may be left empty.
typedef struct {
    GBytes *input;
    char *const *args;
    const FileSet *files;
    const char *const *collect;
    const char *const *environment;
    Limits limits; // the runtime's allowance is added
    SandboxStreams streams;
    const char *key; // a digest of `input` to `environment`; without one the run is not stored
} Trial;

// Of a flood, only the start is kept.
Outcome *program_run(Program *program, const Trial *trial, GError **error);

// Ends the program's sandboxes, which the next run starts again. For holding many programs.
void program_rest(Program *program);
