// How a new case is written down: its lines of YAML, and the files that they name.
#pragma once

#include "author/add.h"
#include "author/revision.h"

// The entries for draft_append_cases(). The files are planned, empty where they are yet to be
// recorded.
GStrv new_case_entries(Revision *revision, const CaseHome *home, const NewCase *wanted,
                       GError **error);

// Whether `test`, loaded from those entries, is what was wanted.
bool new_case_reads_back(const NewCase *wanted, const Case *test);
