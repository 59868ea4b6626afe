// The few facts that DWARF lacks, read from the source where a declaration stands. They can only
// spare a student: none leads to a penalty. Private to dwarf/.
#pragma once

#include "source/code.h"

typedef struct {
    bool starts_as_texts; // its initializer is a list that opens with a string literal
    bool lists_texts;     // and that list goes on with a second one
    bool constant_alias;  // it reads `const Row name`, with no brackets of its own
    bool valued_alias;    // it reads `Row name = ...`, as it must if a const is out of sight
} Spelling;

// How `name` is declared on `line` of the code.
Spelling spelling_of(const Code *code, int line, const char *name);

// Whether it has a #line, with which it can pass its declarations off as another file's.
bool spelling_renumbers_lines(const Code *code);
