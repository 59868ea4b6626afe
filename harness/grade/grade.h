// From a submission to its result: build, run, judge, score.
#pragma once

#include "grade/judge.h"

// A failed case, with all that is needed to explain it.
typedef struct {
    Grader *grader;
    const Submission *submission;
    Program *program;
    const Case *test;
    const Outcome *outcome;
    const Judgement *judgement;
} FailedCase;

// Sets `failure`, or leaves it NULL. It cannot change the verdict.
typedef bool ExplainFunction(void *state, const FailedCase *failed, Failure **failure,
                             GError **error);

typedef struct {
    char *const *only_cases;  // names, or NULL for every case
    ExplainFunction *explain; // or NULL
    void *explain_state;
} GradeOptions;

// A broken checker gives a result with `error`. NULL means that the host or the suite's build
// settings are at fault, or that the work is not stored (see WorkMode).
Result *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                         GError **error);

// The result to show when grade_submission() has failed with `cause`: no score.
Result *grade_without_score(const Suite *suite, const Submission *submission, const GError *cause);
