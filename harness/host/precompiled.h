// Precompiled copies of the standard headers that C++ sources start with.
#pragma once

#include "run/runner.h"

#define PRECOMPILED_HEADER "all.hpp"

// `announced` is a table from strings, which counts the lists of headers that are to be asked for.
// This adds the list of `compile`, and returns its count; 0 if it has none.
size_t precompiled_announce(GHashTable *announced, const Command *compile);

// A folder with a PRECOMPILED_HEADER that `compile` may include first, or NULL. It has all or some
// of the headers, and is made if they have been announced or asked for often enough.
char *precompiled_folder(Runner *sandbox, GHashTable *announced, const Command *compile);
