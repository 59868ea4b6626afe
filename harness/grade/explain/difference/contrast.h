// One printed line beside the one that was expected: where and how they differ.
#pragma once

#include "grade/compare/lines.h"
#include "grade/explain/difference/likeness.h"
#include "grade/result/difference.h"

// A line's bytes, of which those from `start` to `end` differ from the other line's.
typedef struct {
    Slice bytes;
    size_t start, end;
} MarkedLine;

typedef enum {
    CONTRAST_OTHER,
    CONTRAST_LINE_ENDING,
    CONTRAST_SLIP,    // only in what `overlook` names
    CONTRAST_NUMBER,  // the marks are on two numbers that are too far apart
    CONTRAST_PATTERN, // the expected line is a template
} ContrastKind;

typedef struct {
    ContrastKind kind;
    Overlook overlook;
    MarkedLine expected, actual;
    char *note; // or NULL
    bool endings_differ, note_is_on_endings;
} Contrast;

// If either is NO_LINE, nothing is marked or noted.
Contrast contrast_of(const CompareRules *rules, Line expected, Line actual);
void contrast_clear(Contrast *contrast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contrast, contrast_clear)

// Safe text of about `max_bytes` of a line, around the start of its mark. The two sides of a
// contrast are cut at the same place.
RowSide marked_excerpt(MarkedLine marked, size_t max_bytes);
