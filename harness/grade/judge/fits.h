// `expect_any`: the ways in which other tools accept an output as a whole. No compare rule applies.
#pragma once

#include "grade/result/cause.h"
#include "suite/accepted.h"

// Whether the run fits one of `accepted` (Accepted). If not, `cause` is how it misses the first.
bool fits_any(const GPtrArray *accepted, Slice output, int exit_code, Cause *cause);

// Whether `text` has only blanks, and what WAY_NUMBERS takes for numbers.
bool fits_only_numbers(const char *text);
