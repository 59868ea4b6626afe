// What there is to say about an input: "two equal values", "just under 90". Inputs are chosen for
// the traits that no case has yet, and described by them.
#pragma once

#include "author/hunt/constants.h"
#include "author/hunt/gist.h"
#include "author/hunt/input.h"

typedef struct {
    Gist key;
    unsigned weight;
    char *words; // NULL for one that only makes for variety
} Trait;
#define TRAIT(traits, index) g_array_index(traits, Trait, index)

// Of Trait, the weightiest first. `reply` is the telling words of the reference's answer, or "".
GArray *traits_of(const Input *input, const char *reply, const Constants *constants);

// The first few that are not among the keys in `shown`, which may be NULL. NULL if there is none.
char *traits_describe(const GArray *traits, GHashTable *shown);
