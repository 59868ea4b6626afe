// Findings: the examples that seem to show one mistake, put together.
#pragma once

#include "author/hunt/example.h"
#include "author/hunt/survey.h"

typedef struct {
    GPtrArray *examples; // the most widespread first
    GPtrArray *subjects; // of all the examples, in their own order
    Script *script;      // each of them fails on it; it starts with the first example's
    Standing standing;   // the best among them
    size_t full_marks;   // how many have them
} Deviation;

// Takes the examples, and adds Deviations: first those with the most subjects who have full marks.
// `survey` is NULL to merge none.
void deviations_merge(Search *search, const Survey *survey, GPtrArray *examples,
                      GPtrArray *deviations);

// Makes `script` go on with `more`, unless one of `subjects` would then pass it.
bool deviations_join(Search *search, const Survey *survey, Script *script, const Script *more,
                     const GPtrArray *subjects);

void deviation_free(Deviation *deviation);
