// Quicker ways to the same outcome: precompiled standard headers and the gold linker for GCC,
// resident compilers, an archive of javac's own classes, and a Python that loads less.
#pragma once

#include "host/resident.h"

// Runs a command with those that suit it. They change the wording of errors, and must never be the
// cause of one, so what fails is run again without.
Outcome *shortcuts_run(Runner *sandbox, Residents *residents, const Command *command);
