// Finds the line that a program which ran out of time goes round, where its language can tell.
#pragma once

#include "grade/explain/explain.h"

// "main.py:12" as safe text, or NULL if that cannot be told.
char *loop_site_find(const FailedCase *failed);
