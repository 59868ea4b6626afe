// Builds and runs C and C++ with AddressSanitizer, which finds invalid accesses and leaks.
#pragma once

#include "grade/build/program.h"

// Before each frame in its reports, which is then "file:line".
#define MEMORY_FRAME_MARK "@frame "
// How it exits after a report.
#define MEMORY_EXIT_CODE 86

// Whether the suite's own flags, command or makefile ask for it.
bool memory_checks_are_asked_for(const BuildSettings *settings);

// A copy of the recipe that makes the search for leaks exact. It is built with MEMORY_FLAGS.
Recipe *memory_checks_recipe(const Recipe *recipe);
#define MEMORY_FLAGS ((const char *[]){"-g", "-fno-omit-frame-pointer", "-Wl,--wrap=main", NULL})

// Adds its options, unless the case has its own.
GStrv memory_checks_environment(GStrv environment, bool finds_leaks);
