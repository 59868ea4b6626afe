// The source of inputs for a dialogue. It takes random walks, most of them from a state that an
// earlier walk has found, and makes these of them:
//
//   Steps    each lively step with each kind of reply that it can get, and a few dull ones
//   Endings  a run to each way in which the reference ends by itself, after refusals and a reset
//
// Those are worth a case, unless the suite has them already. The walks themselves follow, and
// sweeps of the dull steps in many states. None enters a dead end, such as a game with no move
// left, since few assignments say what is to happen there.
#pragma once

#include "author/hunt/search.h"

void dialogue_add_inputs(Search *search, const Shape *form, GPtrArray *inputs);

// One dialogue and then the other, after a reset if there is one. NULL if that is too long for a
// case.
Input *dialogue_join(const Search *search, const Input *first, const Input *second);
