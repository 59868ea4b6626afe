// What a Kattis problem package says beyond its inputs and answers, in the legacy format or in that
// of 2025-09.
#pragma once

#include "author/import/importer.h"

// The folder with problem.yaml that is `folder`, or holds it within data/. NULL if there is none.
char *kattis_find_package(const char *folder);

// Gives each case of the import its arguments, files, limits, comparison or validator, and points,
// and appends a case for each group that is all or nothing. `stems` has the absolute path of each
// case's input, without its ending. The package's `folder` may be NULL.
void kattis_settle_cases(Import *import, const char *folder, const GPtrArray *stems);
