// From each student's witnesses to the few inputs that show all of the class's mistakes.
#pragma once

#include "hunt/hunt.h"
#include "hunt/suspect.h"

// Tries witnesses on the other students who may share them, whatever the time, and picks those that
// catch the most. Adds a Mistake to `mistakes` for each, the most widespread first.
void mistakes_group(Search *search, const GPtrArray *suspects, GPtrArray *mistakes);

void mistake_free(Mistake *mistake);
