// Whether a student's functions call themselves, directly or through others.
#pragma once

#include "grade/rules/names.h"

// Whether `function` does, or leads to one that does. With NULL, whether any does.
Answer recursion_find(const Names *names, const char *function);
