// The parts of the text report that other formats carry as plain text.
#pragma once

#include "report/pen.h"

// False for a case that was not run or could not be graded, whose 0 is not a score.
bool verdict_has_score(Verdict verdict);

// Of all the cases of a result that has a `build_message`.
Verdict build_verdict(const Result *result);

// The diagnosis of a case that did not pass, or else its verdict in words.
const char *feedback_headline(const CaseResult *graded);

// All that is known of one failure, from its input to the command that reproduces it.
void feedback_failure(Pen *pen, const Failure *failure);

// What concerns the whole submission: the build, findings and notes. Each part that
// there is ends with a blank line.
void feedback_remarks(Pen *pen, const Result *result);

// Lateness and what staff award: the parts of the total that tell nothing of the cases.
void feedback_beyond_cases(Pen *pen, const Result *result);

// The ledger and its score, or why there is none.
void feedback_total(Pen *pen, const Result *result);
