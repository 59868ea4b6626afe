// A call in C or C++ is compiled after the submission, and sees only the headers that this
// includes. So a call that leans on the reference's includes would fail a student who needs fewer.
#pragma once

#include "suite/suite.h"

// A `setup` that brings in the common parts of the library which `call` names. NULL if there are
// none, or if the suite has a `setup` of its own.
char *call_setup_for(const Suite *suite, const char *call);
