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

// A kind of value that may be allowed although no example has it.
typedef enum {
    STRETCH_NONE,
    STRETCH_NEGATIVE,
    STRETCH_ZERO,
    STRETCH_ONE,
    STRETCH_EMPTY,
    STRETCH_UNSORTED,
    STRETCH_TIE,
    STRETCH_CAPITAL,
    STRETCH_COUNT,
} Stretch;

// `examples` holds GStrv, each with the fields of one case. So does the result, with the notations
// of one form in each.
GPtrArray *infer_forms(const GPtrArray *examples, const Constants *constants, ListGuess lists,
                       Stretch stretch);
