// What is different here from the student's laptop, where that may be why a case failed.
#pragma once

#include "grade/explain/explain.h"

// Sentences of safe text, or NULL if there are none. `typed` is the replay, or else the run itself.
GPtrArray *clues_find(const FailedCase *failed, const Outcome *typed);
