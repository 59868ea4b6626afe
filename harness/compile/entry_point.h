// Where a program starts, among a student's sources and an instructor's driver.
#pragma once

#include "compile/recipe.h"

#define ENTRY_POINT_MISSING "No file has a main, where a program starts."

// Sets the recipe's `main`, or refuses it. For C and C++ that is left to the linker, and this only
// makes the student's main give way to a driver's.
void entry_point_settle(Recipe *recipe);

// A message that names the sources with a main if there are several, else NULL. C and C++ are only
// asked after the linker has failed, since the preprocessor may take a main away.
char *entry_point_describe_rivals(const Recipe *recipe);

// Whether another file includes or imports this one.
bool entry_point_is_pulled_in(const Recipe *recipe, const char *name);
