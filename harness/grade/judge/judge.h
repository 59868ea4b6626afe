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

    Cause cause; // where neither a comparison nor the way that the run ended shows it
    // That cause stands however the run ended: it is a test's, or an interactor's that ended first.
    bool is_settled;

    char *message;   // a checker's reason, or what is wrong with that checker
    bool is_partial; // a checker has accepted it for a `share` of the points
    double share;
    char *details;    // a test framework's own words
    char *staff_note; // what a checker said to staff alone
} Judgement;

void judgement_clear(Judgement *judgement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judgement, judgement_clear)

// What judging needs: a runner for checkers, and those that have been built with it.
typedef struct {
    Runner *runner;
    GHashTable *checkers; // from paths to Programs, each built when it is first needed
} Judge;

// A share that was added up from fractions may miss 1 by a hair. This gives 1 for it.
double judgement_round_share(double share);

// The points that it earns.
Points judgement_points(const Judgement *judgement, const Case *test);

// Runs the program as the case says: with its interactor, if it has one. An error is the host's.
Outcome *judge_run_program(Judge *judge, const Program *program, const Case *test, GError **error);

// Whether the case checks memory, and all that is wrong with that is a leak.
bool judge_finds_leak(const Case *test, const Outcome *outcome);

// Whether a run that exited has in truth crashed: it died of an exception, and the case does not
// expect the exit code that comes of that.
bool judge_is_uncaught(const Case *test, const Outcome *outcome);

// A broken checker is VERDICT_ERROR. An error is the host's.
bool judge_run(Judge *judge, const Case *test, const Outcome *outcome, Judgement *judgement,
               GError **error);
