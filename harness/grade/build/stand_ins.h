// Source text that takes the place of what a submission never defines. It says so, and fails.
#pragma once

#include "base/fileset.h"

// For C and C++, from what the linker said with readable names and with its own. Adds the readable
// ones to `names`, as safe text.
GBytes *stand_ins_for_symbols(GBytes *readable, GBytes *mangled, GPtrArray *names);

// For Java, where the call itself does not compile: `tests` with another body for each method in
// which javac found an error. NULL if there is none, or an error lies anywhere else.
GBytes *stand_ins_for_methods(const File *tests, GBytes *errors);
