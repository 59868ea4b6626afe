// author/ answers how a suite is made and handed out. Its own files are init, add, record and
// verify, and each change that they make is a revision (revision.h). import/ reads cases from
// files, hunt/ finds missing ones, and export/ writes the kit, the page and the Gradescope
// autograder.
#pragma once

#include "author/summary.h"
#include "run/runner.h"

// Writes a suite without cases, unless the file exists. A reference that does not build is only a
// finding, since the suite may have yet to say how.
Summary *init_suite(const char *suite_path, Runner *runner, const char *reference_path,
                    GError **error);

// Writes what the reference prints as the expected text, where that is missing or out of date: in
// the cases of these names, or in all if there is none. The findings are the cases that the
// reference still fails, since they must be changed by hand.
Summary *record_cases(const char *suite_path, Runner *runner, char *const *names, GError **error);

// Changes nothing. It lists every case, and has a finding for each thing that is wrong.
Summary *verify_suite(const char *suite_path, Runner *runner, GError **error);
