// Searches for inputs on which programs differ from the reference. It changes no grade.
//
//   1. forms.h says what an input looks like.
//   2. values.h or dialogue.h makes inputs, and puts first those that show something new.
//      answers.h says which are fair.
//   3. findings.h runs the suspects on them, and shrinks what they fail.
//   4. hunt.c chooses a few to be cases.
#pragma once

#include "author/hunt/findings.h"
#include "author/hunt/forms.h"

typedef struct {
    guint32 seed;
    size_t effort;   // the work grows in step with it
    int64_t time_ms; // for the search itself, without building a class
} HuntOptions;

// A case that `--add` would write.
typedef struct {
    const Input *input;
    const char *description;
    const Checks *checks;
    const Case *model; // for its build and its `run`
} Proposal;

// It borrows from the suite and the roster. Strings are safe text.
typedef struct {
    HuntOptions options;
    Arena *arena;
    bool has_class;
    Forms forms; // its members are NULL if there is nothing to type, which takes having no class
    MutantCounts mutants;
    GPtrArray *suspects, *findings, *proposals;
    GPtrArray *notes; // of strings: what was left out, and why
    bool cut_short;   // by the time limit, so another run may find other things
} Hunt;

// `roster` is NULL to hunt without a class.
Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error);
void hunt_free(Hunt *hunt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hunt, hunt_free)

// The suspects that no finding shows.
GPtrArray *hunt_unexposed(const Hunt *hunt);
