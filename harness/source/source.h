// Searching source text.
#pragma once

#include "base/fileset.h"

// What is left of a source: the rest becomes blanks, so that nothing moves. Comments and literals
// are those of C, C++ and Java.
typedef enum {
    SOURCE_ALL,
    SOURCE_UNCOMMENTED,
    SOURCE_CODE, // without literals too
} SourcePart;

// Both are without a byte order mark.
Slice source_bytes(const File *file);
char *source_read(const File *file, SourcePart part);

// The first match of `pattern`: its last group, and where it starts. NULL if there is none.
char *source_find(const char *pattern, const char *text, int *offset);

// Adds the last group of every match to a set of strings.
void source_find_all(const char *pattern, const char *text, GHashTable *found);

bool source_has(const File *file, SourcePart part, const char *pattern);

// Whether it has `name`, taken literally, between those two patterns.
bool source_names(const File *file, SourcePart part, const char *before, const char *name,
                  const char *after);
