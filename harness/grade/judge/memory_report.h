// Reads what AddressSanitizer has written on stderr.
#pragma once

#include "run/outcome.h"

bool memory_report_is_in(const Outcome *outcome);

// What the program itself wrote on stderr before that.
Slice memory_report_cut_from(Slice errors);

// "main.cpp:12" as safe text: the innermost place that is in one of `own_files`. Or NULL.
char *memory_report_site(const Outcome *outcome, const FileSet *own_files);

// One sentence in a beginner's words, with that place.
char *memory_report_describe(const Outcome *outcome, const FileSet *own_files);
