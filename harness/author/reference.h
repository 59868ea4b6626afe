// A suite's reference solution at work: built when first needed.
#pragma once

#include "grade/grader.h"

// The ending of an expected file that was imported, and that no reference should be recorded over.
#define IMPORTED_ANSWER ".ans"

typedef struct {
    Grader grader;
    int64_t last_run_us; // on the monotonic clock
} Reference;

// Borrows both. The cases that it is given may come from another, such as a preview.
Reference *reference_new(const Suite *suite, Runner *runner);
void reference_free(Reference *reference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reference, reference_free)

// As it is built for `test`, or with the suite's own settings if that is NULL. Borrowed.
const Program *reference_program(Reference *reference, const Case *test, GError **error);

Outcome *reference_run(Reference *reference, const Case *test, GError **error);

// Like reference_run(), but a run that gives nothing to record is the caller's fault: one that
// crashes, hits a limit or leaves out a file.
Outcome *reference_run_to_record(Reference *reference, const Case *test, GError **error);

// A line to follow a message if it tries to start more processes than the case allows; or "". That
// takes one more run.
const char *reference_on_processes(Reference *reference, const Case *test);

// The start of its stderr, which often names the real cause, as lines to follow a message; or "".
char *reference_complaint(const Outcome *outcome);

// Waits until a second has passed since the last run, so that srand(time(NULL)) shows.
void reference_let_clock_advance(const Reference *reference);

// How an outcome fared. `reason` is NULL for a pass, and otherwise safe text.
typedef struct {
    char *reason;
    Difference *difference;      // or NULL
    const Expectation *mismatch; // what `difference` is about
} Assessment;

void assessment_clear(Assessment *assessment);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assessment, assessment_clear)

// A broken checker is the host's fault.
bool reference_assess(Reference *reference, const Case *test, const Outcome *outcome,
                      Assessment *assessment, GError **error);

// What `outcome` gave for one of the expectations of `test`; NULL for a file that it did not write.
GBytes *outcome_text_for(const Outcome *outcome, const Case *test, const Expectation *expectation);

bool expectation_has_patterns(const Case *test, const Expectation *expectation);

// How `actual` differs from the text of `expectation`, or NULL if it matches.
Difference *expectation_difference(const Case *test, const Expectation *expectation,
                                   GBytes *actual);
