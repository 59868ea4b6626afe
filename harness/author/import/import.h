// Brings in the tests that were written for another tool.
#pragma once

#include "author/add.h"

// Adds the cases that are found at `path`, on the model of `model`, and then tries the reference on
// them. Its findings are what was left out, and what the reference fails.
Summary *import_tests(const char *suite_path, Runner *runner, const char *path,
                      const NewCase *model, bool are_points_given, GError **error);
