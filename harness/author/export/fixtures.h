// Which tests ask for the fixtures in pytest's conftest.py.
#pragma once

#include "base/fileset.h"

#define CONFTEST "conftest.py"

// The names of the fixtures that `tests` asks for, and that nothing among `others` does.
GPtrArray *fixtures_only_for(const File *tests, GBytes *conftest, const FileSet *others);
