// How late each student is, from whatever tells it.
#pragma once

#include "course/class.h"

// Refuses a suite whose time zone this machine cannot look up.
bool lateness_check_zone(const Suite *suite, GError **error);

// For a class: by the download's times or marks, or by the worksheet, now or in an earlier run. The
// results must have their marks. `remarks` gets what was assumed, and what could not be told.
void lateness_apply(const Class *class, const GPtrArray *results, GPtrArray *remarks);

// For one submission on Gradescope: by the submission_metadata.json at `path`, which is read only
// if the suite has a policy.
bool lateness_from_metadata(const char *path, const Suite *suite, Result *result, GError **error);
