// Searches for inputs on which programs differ from the reference. It changes no grade.
//
// survey.h sorts the steps that may be typed. Then, in rounds of growing effort, probes.h writes
// scripts and examine.h runs each subject on them, shrinking what fails. Last, grouping.h picks the
// inputs that catch the most, and deviations.h merges those that show one mistake.
//
// Without a class (no_class.h) the subjects come from mutants.h, and cover.h writes further cases
// from what atlas.h has seen the reference do.
#pragma once

#include "author/hunt/deviations.h"
#include "author/hunt/mutants.h"
#include "author/hunt/proposal.h"

typedef struct {
    guint32 seed;
    size_t effort;   // the work grows in step with it
    int64_t time_ms; // for the search itself, without building a class and grouping
} HuntOptions;

// It borrows from the suite and the roster. Strings are safe text.
typedef struct {
    HuntOptions options;
    Model *model;
    Steps *steps;          // NULL if there is no class and nothing to type
    Mutants *mutants;      // NULL with a class
    GPtrArray *subjects;   // the programs that were searched
    GPtrArray *deviations; // the most urgent first
    GPtrArray *proposals;  // together they catch every subject of those
    GPtrArray *notes;      // of strings: what was left out, and why
    bool cut_short;        // by the time limit, so another run may find other things
} Hunt;

// `roster` is NULL to hunt without a class.
Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error);
void hunt_free(Hunt *hunt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Hunt, hunt_free)

// The subjects that no finding shows.
GPtrArray *hunt_unexposed(const Hunt *hunt);
