// How alike two lines are to a reader, whatever the rules say.
#pragma once

#include "base/slice.h"

typedef enum {
    OVERLOOK_SPACING = 1 << 0,
    OVERLOOK_LETTER_CASE = 1 << 1,
    OVERLOOK_PUNCTUATION = 1 << 2, // of words: not a number's sign or point, nor a drawing's dots
    OVERLOOK_ALL = (1 << 3) - 1,
} Overlook;

bool likeness_equal(Slice a, Slice b, Overlook overlook);

// From 0 to 1, judged by the beginnings of long lines. It is 1 for lines that differ only in
// what can be overlooked.
double likeness_score(Slice a, Slice b);

// From this score on, one line is taken for an attempt at the other.
#define LIKENESS_SIMILAR 0.5
