// Finds the steps that take the reference back to its start, such as "restart" or "clear". Left
// among the others, they would keep a random walk from ever getting far.
#pragma once

#include "author/hunt/search.h"

// Those of `steps` after which the reference replies as it does when new. Never all of them.
Script *resets_find(Search *search, const Script *steps);
