// Runs a language's compiler, and tells whose fault a failure is.
#pragma once

#include "grade/build/program.h"

// A step of a build, under the limits of builds. It brings back what matches `product`, or NULL.
Outcome *compiler_run(Runner *runner, const char *const *argv, const FileSet *files,
                      const char *product, GError **error);

// The recipe's sources through its language's compiler, with `flags` (or NULL).
Outcome *compiler_compile(Runner *runner, const Recipe *recipe, GStrv flags, GError **error);

// One C or C++ file of the recipe to an object file, which comes back as the language's product.
// The command holds only the files that it mentions, so that it is often the same for a whole
// class.
Outcome *compiler_compile_alone(Runner *runner, const Recipe *recipe, const char *name, GStrv flags,
                                GError **error);

// A copy of `flags`, with `more` (or NULL) after them.
GStrv compiler_flags_and(GStrv flags, const char *const *more);

// Such as "g++ 12.2.0". A compiler that is missing or does not start is the host's fault.
char *compiler_version(Runner *runner, const Language *language, GError **error);

// The compiler's words for a build that failed, as safe text.
char *compiler_describe_failure(const Outcome *outcome);

// The recipe of a program that does nothing. It is the control for `failed`, and holds its digest
// so that no runner answers it with what it found for another program, in better times.
Recipe *compiler_control_recipe(const Language *language, const Recipe *failed);
