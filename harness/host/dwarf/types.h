// From a DWARF type to what the rules care about. Private to dwarf/.
#pragma once

#include "grade/rules/declaration.h"
#include "host/dwarf/spelling.h"

#include <elfutils/libdw.h>

// Where `namespace std` lies in one compilation unit, which tells std::vector from a student's.
typedef GArray StandardLibrary;

StandardLibrary *standard_library_find(Dwarf_Die *unit);

typedef struct {
    bool global; // declared outside every function and class
    Spelling spelling;
} Context;

// All zeros for what cannot be changed, and for a type that cannot be read.
ForbiddenKinds type_nature(Dwarf_Die *declaration, Context context, const StandardLibrary *library);
