// What a hunt may type: what the suite says under `explore`, or else what its cases suggest.
#pragma once

#include "author/hunt/infer.h"
#include "author/hunt/search.h"

// Whether an input of a kind that no case has is within the assignment.
typedef struct {
    const char *kind;  // as in "a negative number"
    GPtrArray *inputs; // the first is the one to show
    char *answer;      // the start of the reference's, in safe text
} Question;

// The search's arena owns it all.
typedef struct {
    GPtrArray *shapes;    // a form each
    GPtrArray *notations; // of GStrv: the fields of each form, if they were inferred
    GPtrArray *questions;
} Forms;

// Why the suite gives a hunt nothing to type, or NULL if it does.
const char *forms_obstacle(const Suite *suite, const Model *model);

Forms forms_find(Search *search, const Constants *constants);
