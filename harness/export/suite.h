// Writes a loaded suite out again. No comment, anchor or path of the original comes along, and
// neither do `reference` and `explore`. Each case carries all its settings itself.
#pragma once

#include "export/bundle.h"

// Adds BUNDLE_SUITE and the files that it names. Cases that are not in the bundle are `withheld`.
void bundle_add_suite(Bundle *bundle);
