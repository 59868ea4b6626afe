// One item of `expect_any`. grade/judge/fits.c gives each way its meaning.
#pragma once

#include "base/pattern.h"

// In the order of WAY_WORDS.
typedef enum {
    WAY_TEXT,
    WAY_LAST_TEXT,
    WAY_TRIMMED,
    WAY_INCLUDES,
    WAY_PATTERN,
    WAY_TRIMMED_PATTERN,
    WAY_LAST_WORDS,
    WAY_NUMBERS,
    WAY_LAST_NUMBERS,
    WAY_EXIT_CODE,
} Way;

typedef struct {
    Way way;
    char *text;
    Pattern *pattern; // with the two ways that have one
    int exit_code;
} Accepted;
