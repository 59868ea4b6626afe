// The lines that a suite gives to a shell: `build.command` and `run`.
#pragma once

#include "run/runner.h"

// Adds the words that run `start` and then `line`. Those that are added next are its arguments:
// they go where it has "$@", or else to its last command that is not a filter such as `sort`.
void shell_line_add(GStrvBuilder *argv, const char *start, const char *line, bool has_arguments);

// A shell exits with 128 plus the signal that ended its last command. This makes a crash of that,
// unless the code is `expected` and the shell did not say that there was a crash.
void shell_line_interpret(const char *line, int expected, Outcome *outcome);

// Fails if `outcome` shows that `line` calls a program that the host lacks, which must not become a
// zero. A program can print what a shell prints, so that only says what to ask the host about.
bool shell_line_check_found(Runner *runner, const char *line, const Outcome *outcome,
                            GError **error);
