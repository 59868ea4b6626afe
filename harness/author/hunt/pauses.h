// Where in its output the reference came to read each step.
#pragma once

#include "author/hunt/search.h"

// For each step that was read, how many bytes (guint32) of `output` had been printed by then. One
// more follows if it read on after the last step.
//
// A terminal tells this in one run. If it cannot, the reference is run on shorter inputs, and those
// runs are taken from `spare_runs`. NULL if they are too few.
GArray *pauses_find(Search *search, const Typing *typing, GBytes *output, size_t *spare_runs);
