// The findings about a single case that `add` and `verify` both make.
#pragma once

#include "author/reference.h"
#include "author/summary.h"

// A second run has failed where the first passed. Takes the assessment's difference.
void remark_unsteady(Summary *summary, const Case *test, Assessment *second);

// What would make right programs fail on another machine or another day.
void remark_if_fragile(Summary *summary, const Case *test);

// Tries a program that does nothing at all.
bool remark_if_silence_passes(Summary *summary, Reference *reference, const Case *test,
                              GError **error);

// Takes the assessment's difference.
void remark_reference_fails(Summary *summary, Reference *reference, const Case *test,
                            const Outcome *outcome, Assessment *assessment);

// For a case that the reference passes, perhaps only since what it printed then was recorded.
void remark_if_processes_lack(Summary *summary, Reference *reference, const Case *test);
