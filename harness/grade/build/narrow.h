// Where a submission's sources do not build together, finds the programs among them: each start,
// with only the files that it needs. That leaves out older copies, templates, the student's own
// tests and files that do not compile, and it takes a helper without its self-test.
#pragma once

#include "grade/build/program.h"

// Recipes, the likeliest first, for what `whole` holds. There may be none.
GPtrArray *narrow_recipes(Runner *runner, const Program *whole);
