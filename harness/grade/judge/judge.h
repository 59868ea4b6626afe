// From a raw run to a verdict.
#pragma once

#include "grade/build/program.h"
#include "grade/result/result.h"

// Strings are safe text or NULL.
typedef struct {
    Verdict verdict;

    // For a wrong output that a comparison found: the first text that differs, and what the program
    // gave for it (NULL for a file that it did not write). Borrowed from the case and the outcome.
    const Expectation *mismatch;
    GBytes *actual;

    char *message;   // the reason, where no comparison shows it; or what is wrong with a checker
    bool is_partial; // a checker has accepted it for a `share` of the points
    double share;
    char *details;    // a test framework's own words
    bool lacks_test;  // the framework found no such test to run
    char *staff_note; // what a checker said to staff alone
} Judgement;

void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)

// What judging needs: a runner for checkers, and those that have been built with it.
typedef struct {
    Runner *runner;
    GHashTable *checkers; // from paths to Programs, each built when it is first needed
} Judge;

// The points that it earns.
Points judgement_points(const Judgement *judgement, const Case *test);

// Runs the program as the case says: with its interactor, if it has one. An error is the host's.
Outcome *judge_run_program(Judge *judge, const Program *program, const Case *test, GError **error);

// A broken checker is VERDICT_ERROR. An error is the host's.
bool judge_run(Judge *judge, const Case *test, const Outcome *outcome, Judgement *judgement,
               GError **error);
