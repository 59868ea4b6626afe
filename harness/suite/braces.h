// Brace expansion as in a shell: {a,b}, {1..10}, {01..10..3} and {A..M}, nested or side by side.
// Braces that hold neither a comma nor a range are text, and so is \{ \} \, or \\ without its \.
#pragma once

#include "base/error.h"

enum {
    BRACES_MAX_PATTERN_BYTES = 1024,
    // For all patterns together:
    BRACES_MAX_WORDS = 100 * 1000,
    BRACES_MAX_BYTES = 16 * 1024 * 1024,
};

// Zeroed, it is empty.
typedef struct {
    GPtrArray *words; // of strings; NULL until the first
    size_t bytes;
} Expansion;

void expansion_clear(Expansion *expansion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Expansion, expansion_clear)

// Appends the words of `pattern` in a shell's order. Going past a limit is the caller's fault.
bool braces_expand(const char *pattern, Expansion *expansion, GError **error);
