// From the hunks of a diff to differences as a reader counts them: one for each line that is
// missing, extra, or a wrong attempt at an expected one.
#pragma once

#include "grade/compare/diff.h"

#define CHANGES_SHOWN_MAX 8

typedef struct {
    Line expected, actual; // one of them may be NO_LINE
    uint32_t position;     // the index in the diff's printed lines that it has, or belongs before
} LineChange;

typedef struct {
    LineChange first[CHANGES_SHOWN_MAX];
    size_t shown; // of `first`
    size_t count;
    size_t run; // how many in a row, from the first on, are all missing or all extra lines
} LineChanges;

LineChanges changes_of(const CompareRules *rules, const Diff *diff);

// For an output in which no line matched `skip_until`: the expected line that did, beside the
// printed one that comes nearest, if any does.
LineChanges changes_at_start(const Diff *diff, Slice actual);

// The number of the printed line, or of the one that a missing line should have been.
size_t change_line_number(const Diff *diff, LineChange change);
