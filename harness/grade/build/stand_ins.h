// Source text that takes the place of what a submission never defines. It says so, and fails.
#pragma once

#include "base/fileset.h"

// For C and C++, from what the linker said with readable names and with its own. Adds the readable
// ones to `names`, as safe text.
GBytes *stand_ins_for_symbols(GBytes *readable, GBytes *mangled, GPtrArray *names);
