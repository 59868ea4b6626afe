// A suite's reference solution at work: built when first needed. All that is returned lives as long
// as its summary, except for an Outcome, which is the caller's.
#pragma once

#include "author/summary.h"
#include "grade/grader.h"

// The ending of an expected file that was imported, and that no reference should be recorded over.
#define IMPORTED_ANSWER ".ans"

typedef struct {
    Summary *summary; // gets the findings of case_warnings.h
    Grader grader;
    int64_t last_run_us; // on the monotonic clock
} Reference;

// The cases that it is given may come from another suite, such as a later form of this one.
Reference *reference_new(Summary *summary, const Suite *suite, Runner *runner);

// As it is built for `test`, or with the suite's own settings if that is NULL.
const Program *reference_program(Reference *reference, const Case *test, GError **error);

Outcome *reference_run(Reference *reference, const Case *test, GError **error);

// Like reference_run(), but a run that gives nothing to record is the caller's fault: one that
// crashes, hits a limit or leaves out a file.
Outcome *reference_run_to_record(Reference *reference, const Case *test, GError **error);

// A line to follow a message if it tries to start more processes than the case allows; or "". That
// takes one more run.
const char *reference_on_processes(Reference *reference, const Case *test);

// The start of its stderr, which often names the real cause, as lines to follow a message; or "".
const char *reference_complaint(Reference *reference, const Outcome *outcome);

// Waits until a second has passed since the last run, so that srand(time(NULL)) shows.
void reference_let_clock_advance(const Reference *reference);

// How an outcome fared. `reason` is NULL for a pass, and otherwise safe text.
typedef struct {
    const char *reason;
    const Difference *difference; // or NULL
    const Expectation *mismatch;  // what `difference` is about
} Assessment;

// A broken checker is the host's fault.
bool reference_assess(Reference *reference, const Case *test, const Outcome *outcome,
                      Assessment *assessment, GError **error);

// Runs it, and assesses that.
Outcome *reference_try(Reference *reference, const Case *test, Assessment *assessment,
                       GError **error);

// How it ended the call of a function case.
typedef struct {
    GBytes *value;    // or NULL
    char *exception;  // its type, or NULL
    bool prints;      // anything
    bool only_prints; // it is a function that prints, and returns none
} CallResult;

// A call that it could not evaluate is the caller's fault, at `place`.
bool reference_call_result(Reference *reference, const Case *test, const Outcome *outcome,
                           const char *place, CallResult *result, GError **error);

// What `outcome` gave for one of the expectations of `test`; NULL for a file that it did not write.
GBytes *outcome_text_for(const Outcome *outcome, const Case *test, const Expectation *expectation);

bool expectation_has_patterns(const Case *test, const Expectation *expectation);

// How `actual` differs from the text of `expectation`, or NULL if it matches.
const Difference *expectation_difference(Arena *arena, const Case *test,
                                         const Expectation *expectation, GBytes *actual);
