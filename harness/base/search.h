// Searches with pegmark's own patterns, as in what a compiler has said. The text need not be UTF-8.
// Patterns from a suite go through base/pattern.h, and source code through source/source.h.
#pragma once

#include "base/slice.h"

bool search_has(const char *pattern, const char *text);

// The first match of `pattern`: its last group, and where it starts. NULL if there is none.
char *search_first(const char *pattern, const char *text, int *offset);

// The last group of every match: in their order, or added to a set of strings.
GStrv search_each(const char *pattern, const char *text);
void search_all(const char *pattern, const char *text, GHashTable *found);
