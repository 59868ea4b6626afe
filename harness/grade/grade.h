// grade/ answers what one submission earns, and why. The loop in grade.c uses the folders below it:
// submission/ reads the files, build/ makes a program of them, and launch/ runs that. judge/ gives
// the verdict with compare/, and explain/ says why. rules/ reads the code, and result/ adds it up.
//
// From a submission to its result.
#pragma once

#include "grade/grader.h"
#include "grade/result/ledger.h"

typedef enum {
    EXPLAIN_NOTHING,
    EXPLAIN_PUBLIC_CASES,
    EXPLAIN_ALL_CASES,
} ExplainScope;

typedef struct {
    char *const *only_cases;               // names, or NULL for every case
    ExplainScope explained;                // which failed cases get a Failure
    const char *check_command;             // see Explainer
    void (*on_case)(const Result *so_far); // called as each case ends; may be NULL
} GradeOptions;

// A broken checker gives a result with `error`. NULL means that the host or the suite's build
// settings are at fault.
Result *grade_submission(Grader *grader, const Submission *submission, const GradeOptions *options,
                         GError **error);

// The result to show when grade_submission() has failed with `cause`: no score.
Result *grade_without_score(const Suite *suite, const Submission *submission, const GError *cause);
