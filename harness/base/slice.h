// base/ knows nothing of grading. It has bytes, safe text, patterns, points and sets of files.
// base/system/ has what needs Linux: worker processes, and changing several files at once.
//
// A borrowed run of bytes, which may hold NUL and need not be text.
#pragma once

#include "base/lists.h"
#include "base/memory.h"

#include <stdbool.h>

typedef struct {
    const char *data; // never NULL
    size_t length;
} Slice;

// NULL gives an empty slice.
Slice slice_of_bytes(GBytes *bytes);
Slice slice_of_string(const char *string);
Slice slice_of_buffer(const GString *buffer);

// What is left of `text` after `offset` bytes, which it must have.
Slice slice_from(Slice text, size_t offset);

// Without the ASCII white space at both ends.
Slice slice_trim(Slice text);

// Without the byte order mark that some editors put first.
#define UTF8_MARK "\xef\xbb\xbf"
Slice slice_after_mark(Slice text);

// How many bytes the two have in common at their starts, and at their ends.
size_t slice_shared_start(Slice a, Slice b);
size_t slice_shared_end(Slice a, Slice b);

bool slice_equal(Slice a, Slice b);
bool slice_starts_with(Slice text, const char *start);
bool slice_contains(Slice haystack, const char *needle);

// Takes the next line, without its newline, off the front of `rest`. False when `rest` is empty.
bool slice_next_line(Slice *rest, Slice *line);
size_t slice_count_lines(Slice text);

// A string with these bytes, up to any NUL among them.
char *slice_to_string(Slice text);

// A copy of `string`, without its terminator.
GBytes *bytes_from_string(const char *string);
