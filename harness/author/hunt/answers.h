// What the reference does with an input, and whether that input is fair to ask of a student.
//
// An input is fair if the reference answers it quickly, twice alike and to a checker's content, and
// with no Flaw (see answers.c) but those that it shows on the author's own cases too.
#pragma once

#include "author/hunt/search.h"

// Runs the reference on the author's cases, and notes in the search what is usual.
void answers_learn(Search *search);

// Whether a run ended by itself, with no error code but one that a case expects.
bool answer_ends_well(const Search *search, const Outcome *outcome);

// NULL unless it ends well, and quickly.
Outcome *answer_to(Search *search, const Input *input);

// The value of its call, or else what it printed.
Slice answer_text(const Outcome *answer);

// The run on a terminal, whose turns show when it read what; or NULL.
Outcome *answer_on_terminal(Search *search, Case test);

// A case that asks for the answer, and belongs to `arena`; NULL without an answer.
Case *answer_as_case(Search *search, const Input *input, Arena *arena);

// A part of being fair: there is an answer, for which it reads all of the input and no more.
bool answer_reads_all(Search *search, const Input *input);
bool answer_is_fair(Search *search, const Input *input);

// Whether it is usual for the reference to read until its input ends.
bool answers_run_out(const Search *search);
