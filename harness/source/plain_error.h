// A compiler's error as one plain sentence, and its place.
#pragma once

#include "source/recipe.h"

typedef struct {
    const char *pattern;  // sought in the error's words; it has at most one group
    const char *sentence; // "{}" stands for that group
} PlainError;

// The sentence of the first of `known` that fits `words`, or NULL. `known` ends with an empty
// entry. `file` is as the compiler names it, and one that is not the student's gives NULL too.
char *plain_error_at(const Recipe *recipe, const char *file, int line, const PlainError *known,
                     const char *words, char **place);
