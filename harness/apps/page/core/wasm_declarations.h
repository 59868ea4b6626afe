// What host/dwarf/executable.h does for a Linux program, for one in WebAssembly.
#pragma once

#include "base/fileset.h"

GBytes *wasm_declarations(GBytes *module, const FileSet *submitted);
