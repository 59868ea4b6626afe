// Reads what AddressSanitizer has written on stderr.
#pragma once

#include "grade/result/cause.h"
#include "run/outcome.h"

bool memory_report_is_in(const Outcome *outcome);

// Whether it tells only of leaks, which are looked for once the program has ended by itself.
bool memory_report_is_leak(const Outcome *outcome);

// What the program itself wrote on stderr before that.
Slice memory_report_cut_from(Slice errors);

// "main.cpp:12" as safe text: the innermost place that is in one of `own_files`. Or NULL.
char *memory_report_site(const Outcome *outcome, const FileSet *own_files);

// What went wrong, with that place.
Cause memory_report_cause(const Outcome *outcome, const FileSet *own_files);
