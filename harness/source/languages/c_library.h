// Where the standard libraries of C and C++ keep their common names.
#pragma once

#include "source/language.h"

// The lines that bring in those of these names that `code` uses, or NULL if there is none. The
// names in the set `defined` keep their meaning.
char *c_library_lines_for(const Code *code, const Language *language, GHashTable *defined);

// Whether those lines would bring in the function that is called, with no std::, at this token.
bool c_library_supplies(const Code *code, int token);
