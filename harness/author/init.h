// Starts a suite for a new assignment.
#pragma once

#include "author/summary.h"
#include "run/runner.h"

// Writes a suite without cases, unless the file exists. A reference that does not build is only a
// finding, since the suite may have yet to say how.
Summary *init_suite(const char *suite_path, Runner *runner, const char *reference_path,
                    GError **error);
