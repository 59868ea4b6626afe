// Makes a script as short as it can be while it still shows a mistake.
#pragma once

#include "author/hunt/steps.h"

typedef bool ScriptTest(void *state, const Script *script);

// `script` must pass `test`, and so does the result. Unless a limit on the number of tests is
// reached first, no one step can be left out of it; nor any two, if it is short.
Script *script_shrink(const Script *script, ScriptTest *test, void *state);
