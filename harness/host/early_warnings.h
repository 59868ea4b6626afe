// Spares most failing programs the second run of the compiler that looks for warnings.
#pragma once

#include "run/runner.h"

// Runs a build of GCC's with those warnings on. The second run would add only variables that some
// path leaves unset, and GCC's own flow graph tells whether there is any.
Outcome *early_warnings_compile(Runner *sandbox, const Command *build);
