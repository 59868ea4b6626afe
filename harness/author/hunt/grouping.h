// From each subject's witnesses to the few inputs that show all of their mistakes.
#pragma once

#include "author/hunt/example.h"

// Tries witnesses on the other subjects who may share them, whatever the time, and picks those that
// catch the most. Returns an Example for each, the most widespread first. A mutant is in one only.
GPtrArray *grouping_examples(Search *search, const GPtrArray *subjects);
