// A student's feedback, in the forms in which it goes back to them.
#pragma once

#include "course/roster/roster.h"
#include "grade/result/student_view.h"

GBytes *feedback_file(const Result *result, Disclosure disclosure);

// The same as HTML, for a gradebook's cell that now holds `held`. It replaces only what an earlier
// run put there.
char *feedback_comment(const Result *result, Disclosure disclosure, const char *held);

// The files of feedback.zip, for those of the roster's students who were graded in this run. NULL
// if its LMS takes none. `remarks` gets a line for each student whose feedback it cannot take.
FileSet *feedback_for_lms(const Roster *roster, const GPtrArray *results, Disclosure disclosure,
                          GPtrArray *remarks);
