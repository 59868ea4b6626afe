// What a hunt may type: what the suite says under `explore`, or else what its cases suggest.
#pragma once

#include "author/hunt/infer.h"
#include "author/hunt/search.h"

// Whether inputs with some Stretch are within the assignment.
typedef struct {
    GPtrArray *inputs; // the first is the one to show
    char *answer;      // the start of the reference's, in safe text
} Question;

typedef struct {
    GPtrArray *shapes;    // a form each
    GPtrArray *notations; // of GStrv: the fields of each form, if they were inferred
    GPtrArray *questions;
} Forms;

// It has none yet.
Forms forms_new(Arena *arena);

// Why the suite gives a hunt nothing to type, or NULL if it does.
const char *forms_obstacle(const Suite *suite, const Model *model);

// The search's arena owns them.
Forms forms_find(Search *search);
