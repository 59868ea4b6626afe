// Makes an input as short and plain as it can be while it still passes a test.
#pragma once

#include "author/hunt/input.h"

typedef bool InputTest(void *state, const Input *input);

typedef enum {
    SHRINK_LENGTHS,
    SHRINK_ALL, // numbers too
} ShrinkScope;

// `input` is taken to pass. Unless a limit on the number of tests is reached first, no one item can
// be left out of a list in the result; nor any two steps of a short dialogue. It may lose its
// Stretch, but gets no other.
Input *input_shrink(Input *input, ShrinkScope scope, InputTest *test, void *state);
