// The source of inputs for a dialogue. It takes random walks, most of them from a state that an
// earlier walk has found. Those parts of them are worth a case that show something new: a step with
// a kind of reply, or a way to end. The walks themselves follow, and sweeps of the dull steps in
// many states. None enters a dead end, such as a game with no move left, since few assignments say
// what is to happen there.
#pragma once

#include "author/hunt/steps.h"

void dialogue_add_inputs(Search *search, const Shape *form, GPtrArray *inputs);

// One dialogue and then the other, after a reset if there is one. NULL if they are no dialogues of
// one form, or too long for a case.
Input *dialogue_join(const Search *search, const Input *first, const Input *second);
