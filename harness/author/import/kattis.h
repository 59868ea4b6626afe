// What a Kattis problem package says beyond its inputs and answers, in the legacy format or in that
// of 2025-09.
#pragma once

#include "author/add.h"

// The folder with problem.yaml that is `folder`, or holds it within data/. NULL if there is none.
char *kattis_find_package(const char *folder);

// Gives each NewCase its arguments, files, limits, comparison or validator, and points, and appends
// a case for each group that is all or nothing. `stems` has the path of each case's input, without
// its ending. `package` may be NULL. Adds to `left_out` a sentence for each thing that is not
// carried over.
bool kattis_settle_cases(Arena *arena, const char *package, GArray *cases, const GPtrArray *stems,
                         GPtrArray *left_out, GError **error);
