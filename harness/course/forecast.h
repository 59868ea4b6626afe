// Tells the host which builds are to come, so that it makes what many of them share at once, and
// not only after it has been asked often enough.
#pragma once

#include "course/grading.h"

// The students from `first` on, borrowed, in the order in which to take them. One for each shared
// thing comes first, so that the workers make these side by side.
GPtrArray *forecast_builds(const Grading *grading, const GPtrArray *students, size_t first);
