// Reads declarations from a program's debugging information.
#pragma once

#include "base/fileset.h"

// The bytes of a DECLARATIONS_VARIANT: what `executable` declares in the files of `submitted`.
// They are empty where nothing can be told, as for a program without debugging information.
GBytes *executable_declarations(GBytes *executable, const FileSet *submitted);
