// A suite, and the runner with which its programs are built and run.
#pragma once

#include "grade/choice.h"
#include "grade/submission/submission.h"

typedef struct {
    const Suite *suite;
    Runner *runner;
    Judge judge;
    GHashTable *references; // from BuildSettings to the reference's Program, once it is needed
} Grader;

// It borrows both.
Grader grader_for(const Suite *suite, Runner *runner);
void grader_clear(Grader *grader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grader, grader_clear)

// Builds with the suite's own settings.
Program *grader_build(Grader *grader, const Submission *submission, GError **error);

// The suite's reference, borrowed. That there is none, or that it does not build, is the caller's
// fault.
const Program *grader_reference(Grader *grader, const BuildSettings *settings, GError **error);

// These fail where a student's failure is the author's fault, since the reference meets it too: the
// instructor's files do not build, or the framework cannot find or finish the test.
bool grader_check_build(Grader *grader, const Program *failed, GError **error);
bool grader_check_test(Grader *grader, const Case *test, const Cause *cause, GError **error);
