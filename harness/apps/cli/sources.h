// Which files `check` grades.
#pragma once

#include "grade/submission/submission.h"
#include "suite/suite.h"

// The submission that `arguments` name. With none it is the sources in the current folder, with
// its src/ and include/. The suite's own files are only ever taken when they are named.
Submission *sources_load(char *const *arguments, const Suite *suite, GError **error);
