// Adds the cases that a file or a folder holds.
#pragma once

#include "author/add.h"

typedef enum {
    IMPORT_OTHER_TOOL, // with their own answers, on which the reference is then tried
    IMPORT_CALLS,      // one on each line
    IMPORT_TESTS,      // unit tests or doctests
} ImportKind;

// The cases are on the model of `model`. Calls and tests that the suite has already are passed
// over. The findings include what was left out.
Summary *import_cases(const char *suite_path, Runner *runner, ImportKind kind, const char *path,
                      const NewCase *model, GError **error);
