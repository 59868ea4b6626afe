// Builds and runs programs for one suite. It may be used on both sides of a fork().
#pragma once

#include "grade/program.h"
#include "roster/submission.h"

typedef struct {
    const Suite *suite;
    Workshop workshop;     // its `mode` may be changed at any time
    GHashTable *case_keys; // from the suite's Cases to their Trial keys
    GHashTable *checkers;  // from paths to Programs, each built when first needed
    const Case *unstored;  // the case whose run was last missing from the store, or NULL
} Grader;

// `layers` come from isolation_probe(). `store` is a folder, or NULL to remember nothing.
Grader *grader_new(const Suite *suite, Layers layers, const char *store);
void grader_free(Grader *grader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grader, grader_free)

// Builds with the suite's settings. The program must be closed before the grader is freed.
Program *grader_build(Grader *grader, const Submission *submission, GError **error);

// The suite's reference. That there is none, or that it does not build, is the caller's fault.
Program *grader_build_reference(Grader *grader, GError **error);

// How `test` is run. It need not be one of the suite's cases, but only those are stored. The trial
// borrows from `test`, and leaves `collect` empty.
Trial grader_trial(const Grader *grader, const Case *test);

// The scoring run: that trial, bringing back the case's output files.
Outcome *grader_run(const Grader *grader, Program *program, const Case *test, GError **error);
