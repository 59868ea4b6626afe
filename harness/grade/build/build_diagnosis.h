// The causes of a failed build that a compiler's own words hide from a beginner.
#pragma once

#include "grade/build/program.h"

// Gives a program that has a `problem` its `diagnosis`, if one is known. Where the compiler's words
// are only noise, a sentence takes their place.
void build_diagnose(Program *program);

// A sentence on the first of the student's sources and headers that is not UTF-8, or NULL.
char *build_diagnose_encoding(const Recipe *recipe);

// The compiler's first error without its place, which differs from student to student.
char *build_first_error(const char *message);
