// Short ways to write texts and rules in tests of comparing.
#pragma once

#include "grade/compare/compare.h"

// A string literal, which may hold NUL.
#define BYTES(literal) ((Slice){literal, sizeof(literal) - 1})
#define RULES(...) (&(CompareRules){__VA_ARGS__})
#define DEFAULTS RULES(.whitespace = WHITESPACE_TRAILING)
#define EXACT RULES(.whitespace = WHITESPACE_EXACT)
#define WITHIN(bound) .tolerance_kind = TOLERANCE_ABSOLUTE, .tolerance = (bound)

// Keeps `thing` within reach of the leak checker until the test's process ends.
static inline void *kept(void *thing)
{
    static GSList *things;
    things = g_slist_prepend(things, thing);
    return thing;
}

static inline Pattern *regex(const char *source)
{
    return kept(pattern_new(source, PATTERN_ANYWHERE, NULL));
}

static inline GPtrArray *list_of(void *item)
{
    GPtrArray *list = kept(g_ptr_array_new());
    g_ptr_array_add(list, item);
    return list;
}

static inline GPtrArray *replacing(const char *source, const char *with)
{
    Replacement replacement = {regex(source), (char *)with};
    return list_of(g_memdup2(&replacement, sizeof replacement));
}

static inline Slice repeated(const char *before, const char *piece, size_t times, const char *after)
{
    GString *text = kept(g_string_new(before));
    while (times-- > 0)
        g_string_append(text, piece);
    g_string_append(text, after);
    return (Slice){text->str, text->len};
}
