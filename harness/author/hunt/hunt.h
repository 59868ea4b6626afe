// Searches for inputs on which programs differ from the reference. It changes no grade.
//
//   1. suspects.h has the programs: a class, or the reference with mistakes planted in it.
//   2. forms.h says what an input looks like.
//   3. values.h or dialogue.h makes inputs, and puts first those that show something new.
//      answers.h says which are fair.
//   4. findings.h runs the suspects on them, and shrinks what they fail.
//   5. hunt.c chooses a few to be cases.
//
// Steps 2 to 5 are taken for each `program` of the suite (model.h).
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
    const Case *test;
} Proposal;

// It borrows from the suite and the roster. Strings are safe text.
typedef struct {
    HuntOptions options;
    Arena *arena;
    bool has_class;
    bool has_inputs;     // there was something to type, as there must be with a class
    GPtrArray *inferred; // of Shape: the forms that the suite does not give
    GPtrArray *questions;
    size_t room;   // how many proposals there may be, with some left for the programs to come
    size_t caught; // how many planted mistakes the suite catches; the others are the suspects
    GPtrArray *suspects, *findings, *proposals;
    GPtrArray *unexposed; // the suspects that no finding shows
    GPtrArray *notes;     // of strings: what was left out, and why
    bool cut_short;       // by the time limit, so another run may find other things
} Hunt;

// `roster` is NULL to hunt without a class.
Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error);
void hunt_free(Hunt *hunt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hunt, hunt_free)
