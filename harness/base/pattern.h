// PCRE2 patterns over a program's output. Students choose the subject, so every match is bounded.
#pragma once

#include "base/error.h"
#include "base/slice.h"

typedef struct Pattern Pattern;

typedef enum {
    PATTERN_ANYWHERE = 0,
    PATTERN_WHOLE = 1 << 0,    // must match the entire subject
    PATTERN_CASELESS = 1 << 1, // ignores letter case
} PatternFlags;

// A bad pattern is the caller's fault; the message gives PCRE2's reason and the offset.
Pattern *pattern_new(const char *source, PatternFlags flags, GError **error);
void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

const char *pattern_source(const Pattern *pattern);

// `subject` may hold any bytes.
bool pattern_matches(const Pattern *pattern, Slice subject);

// Whether `with` is a usable replacement for `pattern`, in which $1 and ${name} are groups.
bool pattern_check_replacement(const Pattern *pattern, const char *with, GError **error);
