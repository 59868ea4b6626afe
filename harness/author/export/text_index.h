// Finds which of many texts holds a given one, mostly without reading them again.
#pragma once

#include "suite/arena.h"

// Anything shorter, like "42" or "quit", turns up by chance.
#define DISTINCTIVE_MIN_BYTES 12

typedef struct TextIndex TextIndex;

TextIndex *text_index_new(Arena *arena);

// It borrows both. All texts are added before the first search.
void text_index_add(TextIndex *index, const char *name, Slice text);

// The name of the first text that holds `sought`, or NULL. What is too short to be distinctive is
// found only where it is that very text, read from the same place.
const char *text_index_find(TextIndex *index, Slice sought);
