// Reads how submissions are built. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

// A line for the shell.
char *read_command(Reader *reader, Field field);

// The keys at the top of the suite. This comes before any case is read.
void read_suite_build(Reader *reader, const Node *top, Suite *suite);

// The suite's build with the case's own `build` over it, and for a unit test only that test's file.
const BuildSettings *read_case_build(Reader *reader, Case *test);

// Once all cases are read.
void mark_secret_builds(Suite *suite);

void mark_sibling_programs(Suite *suite);
