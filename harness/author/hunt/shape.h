// The little that a hunt understands of any program's output.
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef enum {
    SHAPE_EXACT,
    SHAPE_NUMBERLESS, // any number is like any other
    SHAPE_WORDS,      // only letters count
} ShapeKind;

#define SHAPE_EMPTY UINT64_C(14695981039346656037)

// A hash of `text`, continuing from that of the text before it, or from SHAPE_EMPTY.
uint64_t shape_add(uint64_t shape, Slice text, ShapeKind kind);

// What a further step added: `after`, without the start and the end that it shares with `before`.
Slice reply_between(Slice before, Slice after);

// A hash of how two lines differ. It leaves out numbers, and what comes well after the
// difference, such as the reply to the next step.
uint64_t shape_of_difference(Slice expected, Slice actual);
