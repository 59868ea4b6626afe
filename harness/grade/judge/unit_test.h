// A unit test passes only if its framework reports that this very test ran and passed.
#pragma once

#include "grade/judge/judge.h"

// For a program that exited by itself.
void unit_test_judge(const Case *test, const Outcome *outcome, Judgement *judgement);

// "stack.py:4": the innermost place in one of `files` that a framework's `words` name. Or NULL.
char *unit_test_find_place(const Case *test, const char *words, const FileSet *files);
