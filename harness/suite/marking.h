// Reads the parts of a grade that no case decides. See reader.h for how mistakes are reported.
#pragma once

#include "suite/reader.h"

// `manual` and `late`. The suite's rules must have been read.
void read_marking(Reader *reader, const Node *top, Suite *suite);
