// All the differences between two texts, line by line, in time close to linear.
#pragma once

#include "grade/compare/align.h"
#include "grade/compare/lines.h"

typedef struct {
    Line
        *lines; // those that count under the rules; of a long text, those near the first difference
    uint32_t count;
    Line start; // the line that matched `skip_until`, or NO_LINE
} DiffSide;

typedef struct {
    DiffSide expected, actual;

    // Of Hunk, with indexes into `lines`; outside them the sides agree. The first is where a walk
    // through both texts first fails. Under `order: any`, the extra lines come first, each where
    // it was printed, and then the missing ones, placed at the end of the output.
    GArray *hunks;

    size_t beyond; // the differences after those lines, counted without aligning

    bool cut_short;      // the output is right until it ends, perhaps within a line
    bool is_by_position; // the lines are answers such as yes and no, which are not aligned
    bool gave_up;        // a pattern did, so `hunks` may be wrong or empty
    uint32_t gave_up_at; // the printed line that it gave up on, or 0
} Diff;

// The diff borrows both texts.
Diff *diff_new(const CompareRules *rules, Slice expected, Slice actual);
void diff_free(Diff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)

// NO_LINE past the end.
Line diff_line(const DiffSide *side, size_t index);
