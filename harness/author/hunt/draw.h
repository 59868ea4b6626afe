// Draws an input at random, with a liking for what programs get wrong: the ends of ranges, the
// reference's own constants, ties, orders, and texts that are nearly alike.
#pragma once

#include "author/hunt/constants.h"
#include "author/hunt/search.h"

// Of one of `forms`. Now and then it is NULL.
Input *draw_input(Search *search, const GPtrArray *forms, const Constants *constants);
