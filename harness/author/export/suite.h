// Writes a suite out again, by filtering its YAML. No comment, anchor or path of the original comes
// along, and neither do `reference` and `explore`. Each case carries its settings itself, so that a
// default which only hidden cases use stays hidden.
#pragma once

#include "author/export/bundle.h"

// Adds BUNDLE_SUITE and the files that it names. Cases that are not in the bundle are `withheld`.
void bundle_add_suite(Bundle *bundle);
