// What it takes to compile a submission in Java together with the instructor's unit tests.
#pragma once

#include "source/language.h"

// An IDE puts classes into a package of its own choice. Where they all share one that the
// instructor never names, they move into that of the tests.
void java_fit_to_tests(Recipe *recipe, const char *tests);

// `tests` with a body that fails for each method in which javac found an error. NULL if there is
// none, or an error lies anywhere else.
GBytes *java_mend_tests(const File *tests, GBytes *errors);

// The package and the top-level types of `source`, with nothing in them that could be used.
GString *java_empty_out(const Source *source);
