// Checkers judge output that has many right forms. They follow the Kattis protocol:
// `checker INPUT ANSWER FEEDBACK_DIR/ < output` exits with 42 to accept and 43 to reject.
#pragma once

#include "grade/judge.h"

typedef enum {
    CHECKER_FOR_THIS_HOST,
    CHECKER_FOR_ANY_HOST, // C and C++ are linked statically, and stripped
} CheckerLinking;

// Builds the executable or sources at `path`. See program_problem() for whether that worked.
Program *checker_build(const Grader *grader, const char *path, CheckerLinking linking,
                       GError **error);

// Sets the judgement's verdict and messages from what the case's checker says of `output`.
bool checker_judge(Grader *grader, const Case *test, GBytes *output, Judgement *judgement,
                   GError **error);
