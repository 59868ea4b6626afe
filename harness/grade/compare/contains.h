// `expect_contains`: texts that an output must hold, in order.
#pragma once

#include "run/outcome.h"
#include "suite/compare_rules.h"

// How many of `texts` are found in what the program printed, one after the other. A word is not
// found within a longer word, nor a number within another number, but typed input parts the two, as
// far as the outcome has turns. Rules that drop lines, and those on blanks and letter case, apply.
size_t contains_count(const CompareRules *rules, char *const *texts, const Outcome *outcome);

// For a run without turns: whether knowing them might find more of the texts, or fewer.
bool contains_may_gain_by_parting(const CompareRules *rules, char *const *texts,
                                  const Outcome *outcome);
bool contains_may_lose_by_parting(char *const *texts);
