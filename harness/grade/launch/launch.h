// Runs a built program, and reads what its shell's or its runtime's way of dying means.
#pragma once

#include "grade/build/program.h"

// Runs it as `test` says. An error is the host's.
Outcome *program_run(Runner *runner, const Program *program, const Case *test, GError **error);

// Runs it while it talks to `partner`, which is run as `its_case` says.
Outcome *program_converse(Runner *runner, const Program *program, const Case *test,
                          const Program *partner, const Case *its_case, GError **error);
