// What the reference's source tells of the values that matter to it. All of it is a guess from the
// tokens, which steers the search and decides no verdict.
#pragma once

#include "grade/build/program.h"

typedef struct {
    GArray *limits;      // of double: the numbers that it compares with
    GArray *divisors;    // of double: those that it divides by
    GString *characters; // those that it compares with
    GPtrArray *commands; // the words and signs that it tests for
    GHashTable *words;   // all its strings of one word, in lower case; NULL without a source
    bool reads_numbers;  // and not only characters, which makes 007 the same as 7
} Constants;

Constants constants_of(const Program *reference);
void constants_clear(Constants *constants);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Constants, constants_clear)
