// The suite's `required_files`.
#pragma once

#include "suite/suite.h"

// A file stays beside its neighbours, unless the suite's own commands or driver look for it.
bool required_may_stay_in_folder(const BuildSettings *settings);

// The submitted files, with each required name given to the file that is plainly meant by it, which
// adds to `notes`. If there is none, `problem` becomes a sentence that says so.
FileSet *required_files_settle(const FileSet *submitted, const BuildSettings *settings,
                               GPtrArray *notes, char **problem);

// Whether this is the first required file, where a program starts.
bool required_is_start(const BuildSettings *settings, const char *name);
