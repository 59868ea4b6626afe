// Precompiled copies of the standard headers that C++ sources start with.
#pragma once

#include "run/runner.h"

#define PRECOMPILED_HEADER "all.hpp"

// A folder with a PRECOMPILED_HEADER that `compile` may include first, or NULL. It has all or some
// of the headers, and is made if they have been asked for often enough.
char *precompiled_folder(Runner *sandbox, const Command *compile);
