// What a hunt may type: what the suite says under `explore`, or else what its cases suggest.
#pragma once

#include "author/hunt/infer.h"
#include "author/hunt/search.h"

// Whether inputs with some Stretch are within the assignment.
typedef struct {
    GPtrArray *inputs; // the first is the one to show
    char *answer;      // the start of the reference's, in safe text
} Question;

// Why the cases give a hunt nothing to type, or NULL if they do.
const char *forms_obstacle(const Model *model);

// The forms for the search's program. It adds to `questions`. The search's arena owns them all.
GPtrArray *forms_find(Search *search, GPtrArray *questions);
