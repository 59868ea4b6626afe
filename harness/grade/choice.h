// Which program runs. Sources can only hint at it, so where a submission holds several candidates,
// they are tried, the likeliest first, until one passes every public case. The best is kept.
#pragma once

#include "grade/judge/judge.h"

typedef struct {
    Program *program;   // it may have a `problem`
    GHashTable *passed; // the Cases that it has passed already
    char *passed_over;  // a sentence on a likelier candidate that did not build, or NULL
} Choice;

typedef struct {
    const Suite *suite; // its public cases that have this build are the evidence
    const BuildSettings *build;
    const FileSet *submitted;
    const GPtrArray *set_aside; // by the choices for other builds, which settles a tie; or NULL
} Candidates;

// A lone candidate is built, and not run.
bool choose_program(Judge *judge, const Candidates *candidates, Choice *choice, GError **error);

void choice_clear(Choice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)
