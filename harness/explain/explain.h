// Says why a case failed. It may run the program again, but never changes a verdict, and whatever
// the host cannot do only makes the explanation plainer.
#pragma once

#include "judge/judge.h"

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
    Program *sanitized;
} Explainer;

static inline void explainer_clear(Explainer *explainer)
{
    program_free(explainer->sanitized);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explainer, explainer_clear)

Failure *explain(Explainer *explainer, const FailedCase *failed);
