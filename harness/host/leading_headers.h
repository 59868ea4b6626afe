// The standard headers that C++ sources include before anything else. Nothing of the student's can
// change what those mean, so they can be compiled ahead, in any order.
#pragma once

#include "base/fileset.h"

// The names, sorted, of those that are slow to compile and that each of `sources` starts with.
GPtrArray *leading_headers(const FileSet *files, const GPtrArray *sources);
