// Under `line_breaks: ignore`, a line may stand for any number of the other text's. To set the two
// side by side, the expected words are broken into lines where the printed ones are.
#pragma once

#include "grade/compare/lines.h"

typedef struct {
    GString *expected;
    GString *actual;    // each line keeps its number, and is blank if it does not count
    CompareRules rules; // by which those two differ just where the texts did
} Reflow;

// The rules must have no `replace`.
Reflow reflow_of(const CompareRules *rules, Slice expected, Slice actual);
void reflow_clear(Reflow *reflow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reflow, reflow_clear)
