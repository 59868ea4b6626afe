// Starts a command's first process, with every layer and limit in force.
#pragma once

#include "sandbox/box.h"

// Toolchains come from the system's folders: one on the user's own PATH is out of a command's view.
#define LAUNCH_PATH "/usr/local/bin:/usr/bin:/bin"

// `streams` become its stdin, stdout and stderr. Returns its id, or -1 with an error. If the
// program itself cannot be executed, `not_started` is set to errno and the process exits.
pid_t launch(const Box *box, const Command *command, const int streams[3], int *not_started,
             GError **error);
