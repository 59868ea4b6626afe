// The `compare` keys of a case, in the order in which they apply. All zeros are the defaults.
#pragma once

#include "base/pattern.h"

// Around each line of input, in the expected text of a case with free prompts.
#define TYPED_OPEN "«"
#define TYPED_CLOSE "»"

typedef enum {
    WHITESPACE_TRAILING,
    WHITESPACE_EXACT,
    WHITESPACE_COLLAPSE,
    WHITESPACE_IGNORE,
} Whitespace;

typedef enum {
    TOLERANCE_NONE,
    TOLERANCE_ABSOLUTE,
    TOLERANCE_RELATIVE, // a fraction of the expected number: `1%` is 0.01
} ToleranceKind;

typedef struct {
    Pattern *pattern;
    char *with;
} Replacement;

typedef struct {
    Pattern *skip_until;     // or NULL
    GPtrArray *ignore_lines; // of Pattern, or NULL
    GPtrArray *replace;      // of Replacement, or NULL
    Whitespace whitespace;
    bool ignore_blank_lines;
    bool ignore_line_breaks; // the texts are compared word by word
    bool ignore_letter_case;
    bool patterns;
    ToleranceKind tolerance_kind;
    double tolerance;
    double or_share; // a relative tolerance beside an absolute one, either of which will do
    bool any_order;
    bool ignore_prompts; // see grade/compare/prompts.h
} CompareRules;
