// Hashes of texts, by which a hunt tells what it has seen before; and sets of them.
#pragma once

#include "base/slice.h"

#include <stdint.h>

typedef uint64_t Gist;

typedef enum {
    GIST_EXACT,
    GIST_NUMBERLESS, // digits and minus signs do not count
    GIST_WORDS,      // only letters do
} GistKind;

// The hash is FNV-1a, and goes on from `gist`, which may be any number.
static inline Gist gist_with(Gist gist, uint64_t number)
{
    return (gist ^ (number + 1)) * UINT64_C(1099511628211);
}

static inline Gist gist_of(Gist gist, Slice text, GistKind kind)
{
    for (size_t i = 0; i < text.length; i++) {
        guchar byte = text.data[i];
        if (kind == GIST_WORDS ? g_ascii_isalpha(byte) || byte > 0x7f
                               : kind == GIST_EXACT || !(g_ascii_isdigit(byte) || byte == '-'))
            gist = gist_with(gist, byte);
    }
    return gist;
}

// For a g_hash_table_new(NULL, NULL). True if it is new.
static inline bool gists_add(GHashTable *set, Gist gist)
{
    return g_hash_table_add(set, GSIZE_TO_POINTER(gist));
}

static inline bool gists_have(GHashTable *set, Gist gist)
{
    return g_hash_table_contains(set, GSIZE_TO_POINTER(gist));
}
