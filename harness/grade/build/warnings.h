// The compiler's warnings that point to a real mistake. It takes an optimizer to find some.
#pragma once

#include "grade/build/program.h"

// Adds, as sentences and up to a few in all, the compiler's warnings that often explain a failure.
void program_add_warnings(Runner *runner, const Program *program, GPtrArray *warnings);

// The same, but only those that foretell a crash, which matter even where no case has failed. They
// take no second run of the compiler if the build itself had this flag.
#define WARNINGS_OF_CRASHES_FLAG "-Wformat"
void program_add_crash_warnings(Runner *runner, const Program *program, GPtrArray *warnings);

// Keeps what a step of the program's build has said.
void program_note_warnings(const Program *program, const Outcome *outcome);

// A runner may add these flags to a build. Its outcome may then say that it `has_all_warnings`.
void warnings_add_flags(GStrvBuilder *line);
