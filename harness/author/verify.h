// Checks a suite itself, before it is used on students. It changes nothing.
#pragma once

#include "author/summary.h"
#include "sandbox/isolation.h"

// The summary lists every case, and a finding for each thing that is wrong.
Summary *verify_suite(const Suite *suite, Layers layers, GError **error);
