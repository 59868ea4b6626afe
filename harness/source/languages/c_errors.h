// What the compiler says of a C or C++ program that does not build, in a beginner's words.
#pragma once

#include "source/recipe.h"

// The `diagnose` of both languages.
char *c_errors_diagnose(const Recipe *recipe, const char *message, char **place);
