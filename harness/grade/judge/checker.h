// Checkers judge output that has many right forms. They follow the Kattis protocol:
// `checker INPUT ANSWER FEEDBACK_DIR/ < output` exits with 42 to accept and 43 to reject.
#pragma once

#include "grade/judge/judge.h"

// Builds the executable or sources at `path`. Its `problem` says whether that worked.
Program *checker_build(Runner *runner, const char *path, const char *const *gcc_flags,
                       GError **error);

// Sets the judgement's verdict and messages from what the case's checker says of `output`.
bool checker_judge(Judge *judge, const Case *test, GBytes *output, Judgement *judgement,
                   GError **error);

// Sets the judgement's cause from what a checker or an interactor has said.
void checker_name_cause(const Case *test, Judgement *judgement);

// An interactor is started like a checker, but together with the program: each reads what the other
// prints.
Outcome *interactor_run(Judge *judge, const Program *program, const Case *test, GError **error);

// The judgement has the verdict for how the program ended. That stands, unless the program ended
// well, or the interactor is broken or had rejected it by then, or was worn out by it.
bool interactor_judge(Judge *judge, const Case *test, const Outcome *outcome, Judgement *judgement,
                      GError **error);
