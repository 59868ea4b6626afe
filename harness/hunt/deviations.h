// From each student's witnesses to the few inputs that show all of the class's mistakes.
#pragma once

#include "hunt/hunt.h"
#include "hunt/subject.h"

// Tries witnesses on the other students who may share them, whatever the time, and picks those that
// catch the most. Adds a Deviation to `deviations` for each, the most widespread first.
void deviations_group(Search *search, const GPtrArray *subjects, GPtrArray *deviations);

void deviation_free(Deviation *deviation);
