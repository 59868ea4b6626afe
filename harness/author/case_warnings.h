// The findings about a single case that several commands make. They go to the reference's summary.
#pragma once

#include "author/reference.h"

void warn_that_reference_fails(Reference *reference, const Case *test, const Outcome *outcome,
                               const Assessment *assessment);

// A second run has failed where the first passed.
void warn_of_unsteadiness(Reference *reference, const Case *test, const Assessment *second);

// For a case that the reference passes, perhaps only by its own imports, or since what it printed
// when it was refused a process has been recorded.
void warn_if_pass_misleads(Reference *reference, const Case *test);

// Tries a program that does nothing at all.
bool warn_if_silence_passes(Reference *reference, const Case *test, GError **error);

// What would make right programs fail on another machine or another day.
void warn_if_fragile(Summary *summary, const Case *test);
