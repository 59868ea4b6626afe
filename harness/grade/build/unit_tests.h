// Builds a submission together with a file of unit tests. What it never defines gets a stand-in
// that fails, so that only the tests which reach it are lost.
#pragma once

#include "grade/build/program.h"

// Like compiler_compile() for `recipe`, which is the program's or a copy. It sets the program's
// `undefined`. That the framework is not installed is the host's fault.
Outcome *unit_tests_compile(Runner *runner, Program *program, const Recipe *recipe, GError **error);

// Fails if the framework is not installed.
bool unit_tests_check_host(Runner *runner, const Framework *framework, GError **error);

// One C or C++ file of a program to an object file; see compiler_compile_alone().
Outcome *program_compile_alone(Runner *runner, const Program *program, const char *name,
                               GError **error);
