// Writes what the reference prints as the expected text, where that is missing or out of date.
#pragma once

#include "author/summary.h"
#include "run/runner.h"

// For the cases of these names, or for all if `names` is NULL. The findings of the summary are the
// cases that the reference still fails, since they must be changed by hand.
Summary *record_cases(const char *suite_path, Runner *runner, char *const *names, GError **error);
