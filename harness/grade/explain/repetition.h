// Recognises the output of a loop that never ends.
#pragma once

#include "base/slice.h"

// If `output` ends by saying the same thing many times, numbers aside: the longest line of that
// thing, as short safe text. Else NULL.
char *repetition_find(Slice output);
