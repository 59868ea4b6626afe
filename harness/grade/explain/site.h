// Finds the line at which a program goes wrong, by running its case again. Both give "main.cpp:12"
// as safe text, or NULL if that cannot be told.
#pragma once

#include "grade/explain/explain.h"

// For C and C++, with AddressSanitizer.
char *site_of_crash(const FailedCase *failed);

// The line that a program which ran out of time goes round, where its language can tell.
char *site_of_loop(const FailedCase *failed);
