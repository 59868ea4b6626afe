// g++ compiles a .c file as C++, which gives its functions other names than C would.
#pragma once

#include "source/recipe.h"

// Has the C files keep C's names, if C++ asks for those and the program would not link otherwise.
void c_linkage_keep(Recipe *recipe);
