// The source of inputs for forms that are no dialogue. It draws many, and puts first those that
// show the most traits that no case has, for their length. The best are given a purpose.
#pragma once

#include "author/hunt/search.h"

void values_add_inputs(Search *search, const GPtrArray *forms, GPtrArray *inputs);
