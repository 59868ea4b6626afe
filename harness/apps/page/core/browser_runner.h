// The runner of the page: it hands each command to site/runner.js.
#pragma once

#include "run/runner.h"

Runner *browser_runner_new(void);

// Why the last run of this case might have gone otherwise on Linux; or NULL. Borrowed.
const char *browser_runner_caveat(Runner *runner, const Command *case_run);
