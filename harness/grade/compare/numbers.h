// `tolerance`: lines that are the same but for small differences in their numbers.
//
// A number is decimal: 12, -0.5, .5, 6.02e23. `nan` and `inf` are words like any other.
#pragma once

#include "suite/compare_rules.h"

// The length of the number that starts at `offset`, or 0. A sign or a point that follows a letter
// or digit starts none: "3-4" holds 3 and 4.
size_t number_length_at(Slice text, size_t offset);

// What number_length_at() takes, as a regex.
#define NUMBER_REGEX "(?>[-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d+)?)"

// Both must be whole numbers in the sense of number_length_at(). The bound itself is within.
bool number_is_within(const CompareRules *rules, Slice expected, Slice actual);

// Where two lines part ways: at two numbers that are too far apart, or else at two empty slices.
typedef struct {
    Slice expected, actual;
} NumberPair;

// Whether the lines are equal within the tolerance. If not, it fills in `parting`.
bool numbers_match(const CompareRules *rules, Slice expected, Slice actual, NumberPair *parting);
