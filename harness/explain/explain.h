// Grades a submission, and says why each failed case failed. Explaining never changes a verdict.
#pragma once

#include "grade/grade.h"

typedef struct {
    char *const *only_cases;   // names, or NULL for every case
    bool hidden_cases;         // explain these too; pointless if they will be redacted
    bool locate_crashes;       // rebuild C and C++ with a sanitizer, to find the line
    const char *check_command; // the start of a reproducing command; NULL for "pegmark check"
} ExplainOptions;

// As grade_submission(), with a Failure on each case that ran and did not pass.
Result *grade_and_explain(Grader *grader, const Submission *submission,
                          const ExplainOptions *options, GError **error);
