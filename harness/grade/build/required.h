// The suite's `required_files`.
#pragma once

#include "suite/suite.h"

// The names, borrowed, of the files that could each be moved to the first required name.
GPtrArray *required_copies(const FileSet *submitted, const BuildSettings *settings);

// The submitted files, with each required name given to the file that is plainly meant by it, which
// adds to `notes`. If there is none, `problem` becomes a sentence that says so. `copy` is
// the file to take for the first name, or "".
FileSet *required_files_settle(const FileSet *submitted, const BuildSettings *settings,
                               const char *copy, GPtrArray *notes, char **problem);

// Whether this could be taken for the first required file.
bool required_may_be(const BuildSettings *settings, const char *name);

// Whether this is the first required file, where a program starts.
bool required_is_start(const BuildSettings *settings, const char *name);
