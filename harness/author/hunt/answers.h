// What the reference does with an input, and whether that input is fair to ask of a student.
//
// An input is fair if the reference answers it quickly, twice alike and to a checker's content;
// reads all of it and no more; meets no sanitizer's objection; and prints no nan, infinity, -0 or
// number of over nine digits. What it does on one of the author's cases, it may do on any input.
#pragma once

#include "author/hunt/search.h"

// Fills in the search's `habits`.
void answers_learn_habits(Search *search);

// Whether a run ended by itself, with no error code but one that a case expects.
bool answer_ends_well(const Search *search, const Outcome *outcome);

// NULL unless it ends well, and quickly.
Outcome *answer_to(Search *search, const Input *input);

// The value of its call, or else what it printed.
Slice answer_text(const Outcome *answer);

// Has the workers run the reference on each of `inputs`, so that answer_to() need not.
void answers_prepare(Search *search, const GPtrArray *inputs);

// The run on a terminal, whose turns show when it read what. NULL after an error.
Outcome *answer_on_terminal(Search *search, const Input *input);

// A case that asks for the answer, and belongs to `arena`; NULL without an answer.
Case *answer_as_case(Search *search, const Input *input, Arena *arena);

// A part of being fair: there is an answer, for which it reads all of the input and no more.
bool answer_reads_all(Search *search, const Input *input);
bool answer_is_fair(Search *search, const Input *input);
