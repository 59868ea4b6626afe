// Finds the line at which a C or C++ program goes wrong, by running it under AddressSanitizer.
#pragma once

#include "grade/explain/explain.h"

// "main.cpp:12" as safe text, or NULL if that cannot be told.
char *crash_site_find(const FailedCase *failed);
