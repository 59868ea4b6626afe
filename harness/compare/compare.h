// Compares what a program printed with what it should have printed.
#pragma once

#include "suite/compare_rules.h"

// Whether `actual` is right. This alone decides a verdict.
bool compare_matches(const CompareRules *rules, Slice expected, Slice actual);
