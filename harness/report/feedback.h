// The parts of the text report that other formats carry as plain text.
#pragma once

#include "report/pen.h"

// As in a sentence: "wrong output".
const char *verdict_words(Verdict verdict);

// False for a case that was not run or could not be graded, whose 0 is not a score.
bool verdict_has_score(Verdict verdict);

// The diagnosis of a case that did not pass, or else its verdict in words.
const char *feedback_headline(const CaseResult *graded);

// Equal for two cases that failed in the same way: with the same wrong line, wherever it stands, or
// else with the same diagnosis. NULL where nothing is known that could be the same.
char *feedback_mistake_key(const CaseResult *graded);

// The number of that wrong line, or 0 if the mistake is of another kind.
size_t feedback_mistake_line(const CaseResult *graded);

// All that is known of one failure, from its input to the command that reproduces it.
void feedback_failure(Pen *pen, const Failure *failure);

// What concerns the whole submission: the build, findings, adjustments and notes. Each part that
// there is ends with a blank line.
void feedback_remarks(Pen *pen, const Result *result);

// The score, or why there is none.
void feedback_total(Pen *pen, const Result *result);
