// Words for a difference that the eye would miss.
#pragma once

#include "base/slice.h"

// As in "expected a space but found a tab after "Total:"". The texts are equal before `offset`,
// where a character starts, and differ there. NULL where the difference is plain to see.
char *note_on_characters(Slice expected, Slice actual, size_t offset);

// For two different results of line_ending().
char *note_on_line_endings(Slice expected, Slice actual);
