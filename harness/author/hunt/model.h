// How a hunt's inputs are run and judged: with the suite's own settings, and on all that its cases
// grade under those settings.
#pragma once

#include "run/outcome.h"
#include "suite/suite.h"

// It borrows from the suite.
typedef struct {
    Case settings; // the suite's defaults, with the checker that most cases have
    GPtrArray
        *cases; // those that have these settings. Another's input may mean nothing without its own.
    GPtrArray *files; // the names of the written files that they grade, and then NULL
    // False if an interactor reads the input, or if no case compares a run with the reference's.
    bool can_judge;
    CompareRules plain; // those of `settings`, but that prompts are printed as they are
} Model;

Model *model_new(const Suite *suite);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

// A case that checks nothing yet. It borrows `input`. If the suite ignores prompts, stdout is a
// transcript in the words of `wording`, or as it was printed if that is NULL.
Case model_case(const Model *model, GBytes *input, Expectation *wording);

// Checks that ask for what the reference did. They borrow from `answer`.
typedef struct {
    Checks checks;
    GPtrArray *expectations; // owns them
} Demands;

Demands model_demands(const Model *model, const Outcome *answer);
void demands_clear(Demands *demands);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Demands, demands_clear)

// The index of the string that more than half of `strings` equal, or -1. NULL is a value too.
int strings_majority(const GPtrArray *strings);
