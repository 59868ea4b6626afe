// What Gradescope tells an autograder. Its export is read through lms.h, like any download.
#pragma once

#include "base/error.h"
#include "base/slice.h"

// The times in a submission_metadata.json: when the work was handed in, and when it was due for
// these submitters. Each is NULL if the file does not tell.
void gradescope_read_times(Slice metadata, GDateTime **handed_in, GDateTime **due);
