// What is known of one variable, member or parameter.
#pragma once

#include "suite/suite.h"

// Each field is a set of Forbid. Only `is` can cost points.
typedef struct {
    guint32 is;       // what it certainly is
    guint32 may_be;   // what only a reader can tell: always worth a look
    guint32 may_hide; // what could lie behind it, as behind a pointer: worth a look by its name
} ForbiddenKinds;

// File, line, name, and the three fields of Nature.
#define DECLARATION_VARIANT "(sus(uuu))"

// Whether the list is complete, and the list, ordered by file, line and name.
#define DECLARATIONS_VARIANT "(ba" DECLARATION_VARIANT ")"
