// Calls and unit tests can do without some of a submission's files, so one that does not compile
// costs only the cases that need it. In C and C++, narrow.h leaves such a file out already.
#pragma once

#include "grade/build/program.h"

// The recipe of `failed`, with each file that the compiler blames emptied. NULL if that cannot
// help.
Recipe *partial_recipe(const Program *failed);

// Whether the case's call or test names something of a file that was emptied for this program.
bool partial_is_lacking_for(const Program *program, const Case *test);
