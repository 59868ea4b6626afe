// A unit test passes only if its framework reports that this very test ran and passed.
#pragma once

#include "grade/judge/judge.h"

// For a program that exited by itself.
void unit_test_judge(const Case *test, const Outcome *outcome, Judgement *judgement);
