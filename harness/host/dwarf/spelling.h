// The few facts that DWARF lacks, read from the source where a declaration stands. They can only
// spare a student: none leads to a penalty. Private to dwarf/.
#pragma once

#include "base/fileset.h"

typedef struct {
    bool starts_as_texts; // its initializer is a list that opens with a string literal
    bool lists_texts;     // and that list goes on with a second one
    bool constant_alias;  // it reads `const Row name`, with no brackets of its own
    bool valued_alias;    // it reads `Row name = ...`, as it must if a const is out of sight
} Spelling;

// How `name` is declared on `line` of `source`.
Spelling spelling_of(Slice source, int line, const char *name);

// Whether a file has a #line, with which it can pass its declarations off as another file's.
bool spelling_renumbers_lines(const FileSet *sources);
