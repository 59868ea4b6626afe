// `expect_contains` for a new input. Where the author's texts stand in the reference's output for
// one of their cases, the texts for another input stand in the same places.
#pragma once

#include "base/slice.h"

// Patterns (GRegex) for the places of `texts` in `output`; NULL if there are none, or one is
// not there as typed.
GPtrArray *excerpts_places(char *const *texts, Slice output);

// What stands in those places of `output`, or NULL if it lacks one.
GStrv excerpts_take(const GPtrArray *places, Slice output);
