// Which of a student's files the rules on code are applied to.
#pragma once

#include "grade/build/program.h"

// Adds to `findings` what the rules have against those of a submission's `programs` that built.
bool rule_check_programs(Runner *runner, const Suite *suite, const GPtrArray *programs,
                         GPtrArray *findings, GError **error);
