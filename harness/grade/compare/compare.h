// Compares what a program printed with what it should have printed.
#pragma once

#include "suite/compare_rules.h"

// Whether `actual` is right. This alone decides a verdict. It takes linear time, and says no if
// one of the patterns gave up.
bool compare_matches(const CompareRules *rules, Slice expected, Slice actual);

// The first two lines that differ, as they stand in their texts but without line ends. Numbers
// count every line of a text, from 1. A side that has no such line is empty, with number 0.
typedef struct {
    Slice expected, actual;
    size_t expected_number, actual_number;
} Mismatch;

// The opposite of compare_matches(), at the same cost. If true, it fills in `mismatch`.
bool compare_find_mismatch(const CompareRules *rules, Slice expected, Slice actual,
                           Mismatch *mismatch);
