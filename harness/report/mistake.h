// When two failures are one mistake: a student has it explained once, and a class has it counted.
#pragma once

#include "grade/result/result.h"

// Equal for cases whose first wrong line is wrong in the same way, wherever it stands and whatever
// numbers stand elsewhere in it; for other failures, equal for the same diagnosis. NULL where
// nothing is known that could be the same.
char *mistake_key(const CaseResult *graded);

// The number of that wrong line, or 0 if the mistake is of another kind.
size_t mistake_line(const CaseResult *graded);

// "41 students print `Exiting.` on line 17 instead of `Exiting`". `line` is 0 if it varies.
// `quote` stands around what programs print.
char *mistake_describe(const CaseResult *graded, size_t students, size_t line, char quote);

// A key or a sentence without the "at main.c:12" of a crash, which differs from student to student.
// It takes `text`, which may be NULL.
char *mistake_without_place(const CaseResult *graded, char *text);
