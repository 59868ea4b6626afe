// Says why a case failed. It may run the program again, but never changes a verdict, and whatever
// the host cannot do only makes the explanation plainer.
#pragma once

#include "grade/judge/judge.h"

typedef struct {
    Judge *judge;
    const Program *program;
    const Case *test;
    const Outcome *outcome;
    const Judgement *judgement;
} FailedCase;

// For the failures of one submission.
typedef struct {
    const char *check_command; // the start of a reproducing command; NULL for "pegmark check"

    int replays, crash_sites; // so far
} Explainer;

Failure *explain(Explainer *explainer, const FailedCase *failed);

// For a case that was not run, for this cause. It takes that.
Failure *explain_unrun(const Explainer *explainer, const Case *test, Cause cause);

// Whether the program printed the right lines and numbers in other words, which no warning of the
// compiler's would explain. `failure` may be NULL.
bool explain_is_only_wording(const Failure *failure, const Judgement *judgement);
