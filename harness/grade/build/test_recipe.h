// Fits a submission, a file of unit tests and pegmark's own part together as one program.
#pragma once

#include "suite/suite.h"

// A copy of `original` that is ready for the compiler. The instructor's other sources that use a
// framework, and that nothing names, are not among its sources: their names are added to `spare`.
Recipe *test_recipe_new(const Recipe *original, const BuildSettings *settings, GPtrArray *spare);
