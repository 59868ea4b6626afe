// Quicker ways to compile, which give the same program: precompiled standard headers and the gold
// linker for GCC, an archive of javac's own classes, and a Python that loads no module to check
// syntax.
#pragma once

#include "run/runner.h"

// Runs a compiler's command with them. They change the wording of errors, and must never be the
// cause of one, so what fails is run again without. Any other command is run as it is.
Outcome *shortcuts_run(Runner *sandbox, const Command *command);
