// Reads answers word by word, in constant memory whatever the bytes are.
//
// An answer is a number or "none", and then a list that lasts until the next answer. How the words
// are spread over lines does not matter.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#define WORD_LIMIT 24
#define NONE (-1)

typedef struct {
    FILE *stream;
    // The word to be judged next, or "" at the end. It is safe to show: a byte that is not
    // printable has become \xNN, and a long word ends in "...", so that neither reads as valid.
    char word[WORD_LIMIT + sizeof "\\xNN..."];
} Words;

Words words_open(FILE *stream);
void words_advance(Words *words);

// Whether the word begins an answer. Its value is NONE for "none", and LONG_MAX if it is too large.
bool words_at_answer(const Words *words, long *value);

// Whether the word belongs to a list: it is neither the end nor the start of an answer.
bool words_at_item(const Words *words);
