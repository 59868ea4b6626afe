// How an output differs from the expected one, ready to show. Strings are safe text.
#pragma once

#include "grade/result/cause.h"

typedef enum {
    ROW_SAME,
    ROW_CHANGED, // a printed line stands where another was expected
    ROW_MISSING, // only `expected` is set
    ROW_EXTRA,   // only `actual` is set
    ROW_GAP,     // lines are left out here; neither is set
} RowKind;

// One side of a row. A long line is cut so that the difference stays in view.
typedef struct {
    char *text;
    size_t mark_start, mark_end; // the bytes of `text` that differ from the other side
} RowSide;

typedef struct {
    RowKind kind;
    size_t line; // of the program's output; for a missing line, where it belongs
    RowSide expected, actual;
    char *note; // how the two differ, where they look alike
} Row;

typedef struct {
    char *source;            // "stdout", "stderr" or the name of a written file
    size_t line;             // of the first difference, among the lines really printed, from 1
    char *expected, *actual; // that line on each side; NULL on a side that has none
    char *after_input;       // the last word typed before that line
    GPtrArray *rows;         // of Row: the first differences in context; none if the run just died
    size_t count, shown;     // how many differences there are, and how many `rows` has

    // What is wrong, where more is known than that the first line is: its spacing, say. Else
    // unknown.
    CauseKind finding;
    bool shows_input; // the lines are those of a transcript with free prompts
} Difference;

Difference *difference_new(void);
void difference_free(Difference *difference);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Difference, difference_free)
