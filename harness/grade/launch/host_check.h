// A program can fail for want of something that this host lacks and any laptop has, which must not
// become a zero. What a program prints only ever says what to ask the host about.
#pragma once

#include "grade/build/program.h"

// Fails if the program did not start, or its libraries did not load, through no fault of its own.
bool host_check_start(Runner *runner, const Program *program, const Command *command,
                      const Outcome *outcome, GError **error);

// Whether the system's loader turned the program away.
bool host_check_is_loader_error(const Outcome *outcome);

// Fails if a program that has failed a case asks for the usual locale, and the host lacks it.
bool host_check_locale(Runner *runner, const Program *program, GError **error);

// Fails if `outcome` shows that AddressSanitizer could not work, and it cannot for an empty program
// either.
bool host_check_sanitizer(Runner *runner, const Program *program, const Outcome *outcome,
                          GError **error);
