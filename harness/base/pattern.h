// PCRE2 patterns over a program's output. Students choose the subject, so every match is bounded.
//
// The bound is a count of steps, never a clock: the outcome is the same on a busy host. A subject
// may hold any bytes. NUL is a character, and so is each byte that is not valid UTF-8.
#pragma once

#include "base/error.h"
#include "base/slice.h"

#include <stdint.h>

typedef struct Pattern Pattern;

typedef enum {
    PATTERN_ANYWHERE = 0,
    PATTERN_WHOLE = 1 << 0,    // must match the entire subject
    PATTERN_CASELESS = 1 << 1, // ignores letter case
} PatternFlags;

// A bad pattern is the caller's fault; the message gives PCRE2's reason and the offset.
Pattern *pattern_new(const char *source, PatternFlags flags, GError **error);

// A pattern for the whole of a line that is literal but for its `{{regex}}` parts.
Pattern *pattern_from_template(Slice line, PatternFlags flags, GError **error);

void pattern_free(Pattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pattern, pattern_free)

// Whether `line` has a `{{`. Any other line is plain text, and needs no pattern.
bool pattern_is_template(Slice line);

// Takes literal text, and the `{{regex}}` after it, off the front of a template. `part` keeps its
// braces, and is empty if only literal text was left. False if a `{{` is never closed.
bool pattern_split_template(Slice *rest, Slice *literal, Slice *part);

typedef struct PatternEffort PatternEffort;

// Decides whether a match may go on past `(?C"argument")`, which it reached at `offset`. It adds a
// step to the effort for each byte that it reads.
typedef bool PatternGuard(Slice argument, Slice subject, size_t offset, PatternEffort *effort);

// What a series of matches shares. Together they take time linear in their subjects, plus a
// fraction of a second. Start it as all zeros.
struct PatternEffort {
    int64_t steps_owed;
    bool gave_up; // from then on nothing matches, so the caller must not trust a "no"
    PatternGuard *guard;
    const void *guard_data;
};

bool pattern_search(const Pattern *pattern, Slice subject, PatternEffort *effort);

// pattern_search() with an effort of its own, for callers to whom "no" is the safe answer.
bool pattern_matches(const Pattern *pattern, Slice subject);

// Whether `with` is a usable replacement for `pattern`, in which $1 and ${name} are groups.
bool pattern_check_replacement(const Pattern *pattern, const char *with, GError **error);

// Replaces every match in `text`. Giving up leaves `text` as it was.
void pattern_replace(const Pattern *pattern, const char *with, GString *text,
                     PatternEffort *effort);
