// Windows and macOS find a header whatever its letter case, and Windows takes \ for /.
#pragma once

#include "source/language.h"

// Rewrites each #include in the recipe's `files` that only they would follow, and adds a note.
void includes_mend(Recipe *recipe);

// Whether a submitted header of this name would be found in place of one of the system's, were its
// folder searched for <…>.
bool includes_would_hide_system(const char *name);
