// Draws an input at random, with a liking for what programs get wrong: the ends of ranges, the
// reference's own constants, ties, and texts that are nearly alike.
#pragma once

#include "author/hunt/search.h"

// Up to `count` different inputs, each of one of `forms` and with just this Stretch.
GPtrArray *draw_inputs(Search *search, const GPtrArray *forms, Stretch stretch, size_t count);
