// When two failures are one mistake: a student has it explained once, and a class has it counted.
#pragma once

#include "grade/result/result.h"

// Equal for the same cause in any student's program. NULL where nothing is known that could be the
// same.
char *mistake_key(const CaseResult *graded);

// A sentence that holds for all who made the mistake.
char *mistake_summary(const CaseResult *graded);

// The number of the first wrong line, or 0 if the mistake is of another kind.
size_t mistake_line(const CaseResult *graded);

// "41 students print `Exiting.` on line 17 instead of `Exiting`". `line` is 0 if it varies.
// `quote` stands around what programs print.
char *mistake_describe(const CaseResult *graded, size_t students, size_t line, char quote);
