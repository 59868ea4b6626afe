// Which program runs. choice.c says how that is decided.
#pragma once

#include "grade/judge/judge.h"

typedef struct {
    Program *program;     // it may have a `problem`
    Program *with_errors; // if it lacks files that do not compile, the build that had them
    GHashTable *passed;   // the Cases that it has passed already
    char *passed_over;    // a sentence on a likely candidate that did not build, or NULL
    GPtrArray *rivals;    // of Program: those that did just as well, if they were asked for
    bool is_named;        // it is one that staff named
} Choice;

typedef struct {
    const Suite *suite; // its public cases that have this build are the evidence
    const BuildSettings *build;
    const FileSet *submitted;
    const char *named;          // by staff: a file or a class, as safe text; or NULL
    const GPtrArray *set_aside; // by the choices for other builds, which settles a tie; or NULL
    bool follows_a_tie;         // ...but those had rivals, so it settles nothing for certain
    bool wants_rivals;
} Candidates;

// A lone candidate is built, and not run.
bool choose_program(Judge *judge, const Candidates *candidates, Choice *choice, GError **error);

// The name, as safe text, by which staff can ask for `program` and not for `other`.
char *choice_name_apart(const Program *program, const Program *other);

void choice_clear(Choice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choice, choice_clear)
