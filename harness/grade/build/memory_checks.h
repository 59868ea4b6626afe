// Builds and runs C and C++ with AddressSanitizer, which finds invalid accesses and leaks.
#pragma once

#include "grade/build/program.h"

// Before each frame in its reports, which is then "file:line".
#define MEMORY_FRAME_MARK "@frame "
// What takes the place of a report where the checks were not at work.
#define MEMORY_BYPASSED "\n==ERROR: LeakSanitizer: bypassed\n"

// Whether the suite's own flags, command or makefile ask for it.
bool memory_checks_are_asked_for(const BuildSettings *settings);

// A copy of the recipe that makes the search for leaks exact. It is built with MEMORY_FLAGS.
Recipe *memory_checks_recipe(const Recipe *recipe);
#define MEMORY_FLAGS                                                                               \
    ((const char *[]){"-g", "-fno-omit-frame-pointer", "-D_GLIBCXX_ASSERTIONS",                    \
                      "-Wl,--wrap=main,--wrap=exit", NULL})

// Adds its options, unless the case has its own.
GStrv memory_checks_environment(GStrv environment, bool finds_leaks);

// For the start of a `run` line, so that the mark below gets through wherever that sends stderr.
#define MEMORY_SHELL_START "exec 9>&2; "

// A program of that recipe ends by planting a leak, and marks on stderr that it was found. This
// takes the mark out of a fresh outcome. Where it lacks, or the student's code switches the checks
// off, stderr gets MEMORY_BYPASSED. Where only the exit code tells of a report, it gets an empty
// one.
void memory_checks_take_control(const Program *program, const Case *test, Outcome *outcome);

// Changes such an environment, so that freed memory is soon used again.
GStrv memory_checks_hold_nothing_back(GStrv environment);
