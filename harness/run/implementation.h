// For writing a runner: its own struct starts with a Runner.
#pragma once

#include "run/runner.h"

struct Runner {
    Outcome *(*run)(Runner *runner, const Command *command);
    void (*clear)(Runner *runner);                              // frees what it holds; may be NULL
    size_t (*announce)(Runner *runner, const Command *command); // may be NULL
};
