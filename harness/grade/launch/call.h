// What a function case adds to a run.
#pragma once

#include "grade/build/program.h"

// Beside CALL_REPORT and CALL_VALUE among an outcome's files: the name of the program's language.
#define CALL_LANGUAGE ".pegmark-language"

// Runs nothing, and gives the outcome of a call that the program cannot make; or else NULL.
Outcome *call_outcome_if_unmade(const Program *program, const Case *test);

// Takes the value out of the driver's report, as a file of the outcome.
void call_interpret(const Program *program, const Case *test, Outcome *outcome);

// The driver's variable, added to `environment`, which it takes.
GStrv call_environment(GStrv environment, const Program *program, const Case *test);

// The case's files, and for a script the call itself.
FileSet *call_files(const Program *program, const Case *test);

// The names of the files that the case collects, and of the report.
GStrv call_collected(const Case *test);
