// One submission's programs: one for each build that the cases to be graded have.
#pragma once

#include "grade/grader.h"

// Choices, those for builds that students may see first. It tells in `result` what ran. If nothing
// builds, it also sets the result's `build_message`.
GPtrArray *builds_make(Grader *grader, const Submission *submission, const GPtrArray *cases,
                       bool is_for_staff, Result *result, GError **error);

// Once `result` has a verdict for each of `cases`: sets its `program_in_doubt`. That takes choices
// that were made for staff.
void builds_note_doubt(Grader *grader, const GPtrArray *choices, const GPtrArray *cases,
                       Result *result);

// The one for `test`, which is no group.
const Choice *builds_find(const GPtrArray *choices, const Case *test);

// The first program that has built, or NULL.
const Program *builds_first_program(const GPtrArray *choices);
