// How a built program is started, and what its runtime's way of dying means.
#pragma once

#include "compile/recipe.h"
#include "sandbox/command.h"

// The command line for `args` under `limits`, the case's own.
GStrv invocation_argv(const Recipe *recipe, char *const *args, const Limits *limits);

// What the program's runtime needs on top of a case's limits.
Allowance invocation_allowance(const Recipe *recipe);

// Turns a runtime's "out of memory" into the memory limit, and a shell's report of a signal into
// that signal.
void invocation_interpret(const Recipe *recipe, Outcome *outcome);
