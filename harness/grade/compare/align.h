// Lines up two sequences, of which it knows only which items are equal.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t start, count;
} Range;

// Items of `expected` in whose place stand those of `actual`. One of the two may be empty.
typedef struct {
    Range expected, actual;
} Hunk;

// `*cost` starts as 1, for a comparison of two integers; a dearer test raises it.
typedef bool AlignEqual(void *data, uint32_t expected, uint32_t actual, size_t *cost);
typedef void AlignPair(void *data, uint32_t expected, uint32_t actual);

// Calls `pair` for equal items within `whole`, in rising order on both sides. They are as many as
// can be, up to about a thousand differences. Past that they may be fewer, and time stays linear.
void align(Hunk whole, AlignEqual *equal, AlignPair *pair, void *data);

// Takes a pair of items off the front of `rest`, and returns what stood before them.
Hunk hunk_take_through(Hunk *rest, uint32_t expected, uint32_t actual);
