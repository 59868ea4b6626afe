// The compiler's warnings that point to a real mistake. It takes an optimizer to find some.
#pragma once

#include "grade/build/program.h"

// Adds, as sentences and up to a few in all, the compiler's warnings that often explain a failure.
void program_add_warnings(Runner *runner, const Program *program, GPtrArray *warnings);

// The same, but only those that foretell a crash, which matter even where no case has failed.
void program_add_crash_warnings(Runner *runner, const Program *program, GPtrArray *warnings);
