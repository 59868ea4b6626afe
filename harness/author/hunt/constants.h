// What the reference's source tells of the values that matter to it. All of it is a guess from the
// tokens, which steers the search and decides no verdict.
#pragma once

#include "grade/build/program.h"
#include "suite/arena.h"

#define SPOKEN_WORD "(?:\\\\.|%\\w+)?+([A-Za-z]*)"

// An empty array, with a zero after its end.
#define ARENA_VALUES(arena, Type)                                                                  \
    ((GArray *)arena_keep(arena, g_array_new(TRUE, FALSE, sizeof(Type)),                           \
                          (GDestroyNotify)g_array_unref))

typedef struct {
    GArray *limits;      // of double: the numbers that it compares with
    GArray *divisors;    // of double: those that it divides by
    GArray *characters;  // a string of those that it compares with
    GPtrArray *commands; // the words and signs that it tests for
    GHashTable *words;   // all its strings of one word, in lower case; NULL without a source
    GHashTable *spoken;  // the words that it may print
    bool reads_numbers;  // and not only characters, which makes 007 the same as 7
    GArray *reaches;     // of double: for each limit, how far a number must go to try it
} Constants;

Constants constants_of(const Program *reference, Arena *arena);
