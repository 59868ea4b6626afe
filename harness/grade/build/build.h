// Follows a recipe, to make a program.
#pragma once

#include "grade/build/program.h"

// `gcc_flags` (or NULL) are more flags for C and C++. A recipe that does not build still gives a
// Program, with a `problem`. An error means that nothing could have been built.
Program *program_build(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                       const char *const *gcc_flags, GError **error);
// The same, with checks of its use of memory if it is C or C++.
Program *program_build_with_checks(Runner *runner, Recipe *recipe, const BuildSettings *settings,
                                   GError **error);

// The same C or C++ program with such checks, built when first asked for. It is borrowed, and may
// have a `problem`. An error is the host's.
const Program *program_with_checks(Runner *runner, const Program *program, GError **error);
