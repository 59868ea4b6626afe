// A third of Python's start goes to its `site` module, of which a simple script can see nothing.
#pragma once

#include "run/command.h"

// Whether the command runs a Python script that does the same without that module, apart from the
// addresses of its objects. Such a script also does the same every time.
bool python_can_skip_site(const Command *command);
