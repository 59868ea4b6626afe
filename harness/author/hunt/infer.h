// Guesses the shape of inputs from examples of them, and writes it in the notation of shape.h.
//
// The examples are cut into lines, these into words, and those into numbers and signs; a call is
// cut at its brackets and commas. At each level, what stands in the same place of every example
// makes a column (columns.h). infer.c finds the lists among them, and kinds.h says what one may
// hold.
#pragma once

#include "author/hunt/constants.h"

// What is taken for a list, from the boldest guess to the most timid.
typedef enum {
    LISTS_OF_LINES_AND_WORDS, // also what every example has equally many of
    LISTS_OF_WORDS,
    LISTS_OF_LINES,
    LISTS_AS_SHOWN, // what follows a count, or what the examples have more or less of
    LISTS_NONE,
} ListGuess;

// `examples` holds GStrv, each with the fields of one case. So does the result, with the notations
// of one form in each.
GPtrArray *infer_forms(const GPtrArray *examples, const Constants *constants, ListGuess lists);
