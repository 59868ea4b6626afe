// Checks a suite itself, before it is used on students. It changes nothing.
#pragma once

#include "author/summary.h"
#include "run/runner.h"

// The summary lists every case, and a finding for each thing that is wrong.
Summary *verify_suite(const Suite *suite, Runner *runner, GError **error);
