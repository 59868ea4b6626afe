// Precompiled <iostream>, kept under XDG_CACHE_HOME. Parsing it is most of the cost of compiling a
// beginner's C++ program.
//
// It is offered as an include folder, so GCC uses it only where <iostream> is the first include and
// no earlier macro would change it. It is built from no submission's files, and is read-only to
// them.
#pragma once

#include "run/runner.h"

// The folder to put on the include path of `compile`, a run of g++, or NULL: any trouble just
// means a slower build. Making the header takes longer than one use saves, so the first request
// only leaves a mark and the second makes it.
char *header_cache_find(Runner *runner, const Command *compile);
