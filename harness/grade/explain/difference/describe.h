// Says how an output differs from the expected one, in a form that is ready to show. No I/O.
#pragma once

#include "grade/result/difference.h"
#include "suite/compare_rules.h"

// The first differences, with some lines around them; `after_input` is left to the caller.
// `source` is "stdout", "stderr" or the name of a written file. `*diagnosis` becomes one sentence
// of safe text for a beginner, which the caller frees. Both are NULL only if compare_matches().
Difference *difference_describe(const CompareRules *rules, const char *source, Slice expected,
                                Slice actual, char **diagnosis);
