// Runs each subject on the probes, and shrinks each new mistake to a witness.
#pragma once

#include "author/hunt/atlas.h"
#include "author/hunt/subject.h"

// `probes` is of Probe. What is found goes into the witnesses of each Subject. `atlas` makes
// shrinking quicker, and may be NULL.
void examine(Search *search, const Atlas *atlas, const GPtrArray *subjects,
             const GPtrArray *probes);
