// The one place where bytes become text.
//
// "Safe text" is valid UTF-8 with no control or invisible formatting character but newline and
// tab. It cannot steer a terminal, and is legal in JSON and XML once their own escaper has run.
#pragma once

#include "base/slice.h"

// Appends `bytes` as safe text. What is not safe is spelled out: \r, \0, \x1b, \xff, \u200b.
void text_append(GString *text, Slice bytes);

// Safe text of at most the first `max_bytes` of `bytes`. A cut is marked with "…".
char *text_from_bytes(Slice bytes, size_t max_bytes);

// The same, but a flood of one byte is counted, as in \xff⟨×200⟩, and is never cut short. From ten
// thousand on the count is ⟨×10000+⟩, since only the start of an endless output is kept.
char *text_with_counts(Slice bytes, size_t max_bytes);

// The offset at which the UTF-8 character around `offset` starts.
size_t text_character_start(Slice text, size_t offset);

// Safe text on one line, for names and labels: newline and tab are spelled out too.
char *text_label(const char *string);

// The first few of `names` as labels in a sentence: "a.c, b.c and c.c".
char *text_list(const GPtrArray *names);

// By their bytes.
void text_sort(GPtrArray *strings);

// "" for 1 and "s" otherwise, as in printf("%zu case%s", count, text_plural(count)).
const char *text_plural(size_t count);

// Edits from the start of one word to that of the other; swapping two neighbours is one edit.
int text_distance(const char *a, const char *b);
