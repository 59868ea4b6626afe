// The walk over a program's debugging information. Private to dwarf/.
#pragma once

#include "grade/rules/declaration.h"

#include <elfutils/libdw.h>

// A floating DECLARATIONS_VARIANT of what `dwarf` declares in the files of `submitted`.
GVariant *declarations_collect(Dwarf *dwarf, const FileSet *submitted);
