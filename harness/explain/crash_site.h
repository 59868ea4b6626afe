// Finds the line at which a C or C++ program goes wrong, by running it under AddressSanitizer.
#pragma once

#include "explain/explain.h"

// "main.cpp:12" as safe text, or NULL if that cannot be told. `sanitized` starts as NULL and keeps
// the rebuilt program for the submission's next crash; the caller closes it.
char *crash_site_find(const FailedCase *failed, Program **sanitized);
