// The verdict on a function case, from its driver's report.
#pragma once

#include "grade/judge/judge.h"

// Changes a verdict that is a pass so far, or that of a limit which the value has met.
void call_judge(const Case *test, const Outcome *outcome, Judgement *judgement);

// Whether the run gave that value, under the case's rules.
bool call_returned(const Case *test, const Outcome *outcome, GBytes *expected);

// Whether it returned, and gave no value. `outcome` is that of a function case.
bool call_returned_nothing(const Outcome *outcome);

// The case's rules, less those that pick lines out of a dialogue.
CompareRules call_value_rules(const Case *test);
