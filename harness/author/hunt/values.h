// The source of inputs for forms that are no dialogue. It draws many, and puts first those that
// show the most traits that no case has. The best are shrunk, and given a purpose.
#pragma once

#include "author/hunt/constants.h"
#include "author/hunt/search.h"

#define MAX_CASES 12

void values_add_inputs(Search *search, const GPtrArray *forms, const Constants *constants,
                       GPtrArray *inputs);
