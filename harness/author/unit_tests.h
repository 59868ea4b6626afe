// `add --tests`: a case for each unit test that a file holds.
#pragma once

#include "author/add.h"

// NewCase on the model of `model`, but for the tests that the suite has already. The framework
// itself says which there are, when it runs them all against the reference. All belongs to `arena`.
GArray *cases_for_unit_tests(Arena *arena, const char *suite_path, Runner *runner, const char *path,
                             const NewCase *model, GError **error);
