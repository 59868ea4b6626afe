// How each language makes calls; see source/call.h.
#pragma once

#include "source/call.h"

extern const CallDriver C_CALLS, JAVA_CALLS, PYTHON_CALLS;
