// `expect_contains`: texts that an output must hold, in order.
#pragma once

#include "suite/compare_rules.h"

// How many of `texts` are found, one after the other. A word is not found within a longer word, nor
// a number within another number. Rules that drop lines, and those on blanks and letter case,
// apply.
size_t contains_count(const CompareRules *rules, char *const *texts, Slice output);
