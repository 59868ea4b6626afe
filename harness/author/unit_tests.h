// `add --tests`: a case for each unit test that a file holds.
#pragma once

#include "author/add.h"

// NewCase on the model of `model`, but for the tests that the suite has already. The framework
// itself lists them. One that the reference does not pass gets a sentence in `left_out` instead.
// All belongs to `arena`.
GArray *cases_for_unit_tests(Arena *arena, const char *suite_path, Runner *runner, const char *path,
                             const NewCase *model, GPtrArray *left_out, GError **error);

// Whether nothing in the case's unit test looks like a check. This is a guess from its words, since
// few frameworks count assertions.
bool unit_test_seems_to_check_nothing(const Case *test);
