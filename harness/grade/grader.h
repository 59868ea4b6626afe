// A suite, and the runner with which its programs are built and run.
#pragma once

#include "grade/choice.h"
#include "roster/submission.h"

typedef struct {
    const Suite *suite;
    Runner *runner;
    Judge judge;
    bool reference_builds; // that has been seen
} Grader;

// It borrows both.
Grader grader_for(const Suite *suite, Runner *runner);
void grader_clear(Grader *grader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grader, grader_clear)

// Builds with the suite's settings. If the instructor's files are to blame for a failure, since the
// reference does not build with them either, that is the caller's fault.
bool grader_choose(Grader *grader, const Submission *submission, Choice *choice, GError **error);

// The program alone, with no question of blame.
Program *grader_build(Grader *grader, const Submission *submission, GError **error);

// The suite's reference. That there is none, or that it does not build, is the caller's fault.
Program *grader_build_reference(Grader *grader, GError **error);

// Adds to `findings` what the suite's rules have against a program that built.
bool grader_apply_rules(Grader *grader, const Program *program, GPtrArray *findings,
                        GError **error);
