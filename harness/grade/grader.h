// A suite, and the runner with which its programs are built and run.
#pragma once

#include "judge/judge.h"
#include "roster/submission.h"

typedef struct {
    const Suite *suite;
    Runner *runner;
    Judge judge;
} Grader;

// It borrows both.
Grader grader_for(const Suite *suite, Runner *runner);
void grader_clear(Grader *grader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grader, grader_clear)

// Builds with the suite's settings.
Program *grader_build(Grader *grader, const Submission *submission, GError **error);

// The suite's reference. That there is none, or that it does not build, is the caller's fault.
Program *grader_build_reference(Grader *grader, GError **error);

// Adds to `findings` what the suite's rules have against a program that built.
bool grader_apply_rules(Grader *grader, const Program *program, GPtrArray *findings,
                        GError **error);
