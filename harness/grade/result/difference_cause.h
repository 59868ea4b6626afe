// What makes two wrong texts the same mistake.
#pragma once

#include "grade/result/cause.h"
#include "grade/result/difference.h"

// Equal for texts whose first wrong line is wrong in the same way, wherever it stands and whatever
// numbers stand elsewhere in it. Unknown for a difference without rows.
Cause difference_cause(const Difference *difference);

typedef struct {
    const Row *row;      // NULL if no row differs
    const char *follows; // for a blank line, which says little, the line before it; else NULL
} WrongLine;

WrongLine difference_wrong_line(const Difference *difference);
