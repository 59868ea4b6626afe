// The suite's `required_files`.
#pragma once

#include "suite/suite.h"

// The names, borrowed, of the files in folders that could each be moved to the first required name.
GPtrArray *required_copies(const FileSet *submitted, const BuildSettings *settings);

// The submitted files, with each required name given to the file that is plainly meant by it, which
// adds to `notes`. If there is none, `problem` becomes a sentence that says so. `copy` is
// the one of those above to take, or "".
FileSet *required_files_settle(const FileSet *submitted, const BuildSettings *settings,
                               const char *copy, GPtrArray *notes, char **problem);

// Whether this is the first required file, where a program starts.
bool required_is_start(const BuildSettings *settings, const char *name);
