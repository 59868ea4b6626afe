#include "grade/explain/difference/describe.h"

#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/explain/difference/contrast.h"
#include "grade/explain/difference/diagnosis.h"
#include "grade/explain/difference/reflow.h"

#define CONTEXT_LINES 2
#define ROW_MAX_BYTES 160

static Row *add_row(Difference *difference, RowKind kind, size_t line)
{
    Row *row = g_new0(Row, 1);
    row->kind = kind;
    row->line = line;
    g_ptr_array_add(difference->rows, row);
    return row;
}

static void add_context(Difference *difference, const Diff *diff, size_t start, size_t end)
{
    for (size_t i = start; i < end; i++) {
        Line line = diff_line(&diff->actual, i);
        Row *row = add_row(difference, ROW_SAME, line.number);
        row->actual = marked_excerpt((MarkedLine){line_content(line), 0, 0}, ROW_MAX_BYTES);
        row->expected.text = g_strdup(row->actual.text);
    }
}

static void add_change(Difference *difference, const DiffEvidence *evidence, LineChange change)
{
    RowKind kind = change.actual.number == 0     ? ROW_MISSING
                   : change.expected.number == 0 ? ROW_EXTRA
                                                 : ROW_CHANGED;
    Row *row = add_row(difference, kind, change_line_number(evidence->diff, change));
    g_auto(Contrast) contrast = contrast_of(evidence->rules, change.expected, change.actual);
    if (kind != ROW_EXTRA)
        row->expected = marked_excerpt(contrast.expected, ROW_MAX_BYTES);
    if (kind != ROW_MISSING)
        row->actual = marked_excerpt(contrast.actual, ROW_MAX_BYTES);
    row->note = g_steal_pointer(&contrast.note);

    if (difference->shown++ == 0) {
        difference->line = row->line;
        difference->expected = g_strdup(row->expected.text);
        difference->actual = g_strdup(row->actual.text);
    }
}

static void add_changes_in_context(Difference *difference, const DiffEvidence *evidence)
{
    const Diff *diff = evidence->diff;
    const LineChanges *changes = &evidence->changes;
    size_t next = 0; // the first printed line that no row has dealt with
    for (size_t i = 0; i < changes->shown; i++) {
        LineChange change = changes->first[i];
        size_t resume = change.position - MIN(change.position - next, CONTEXT_LINES);
        if (i > 0) {
            // A gap in place of one line would save nothing.
            bool has_gap = resume > next + CONTEXT_LINES + 1;
            add_context(difference, diff, next, has_gap ? next + CONTEXT_LINES : resume);
            if (has_gap)
                add_row(difference, ROW_GAP, 0);
        }
        add_context(difference, diff, resume, change.position);
        add_change(difference, evidence, change);
        next = change.position + (change.actual.number > 0);
    }
    if (changes->shown == changes->count)
        add_context(difference, diff, next, MIN(next + CONTEXT_LINES, diff->actual.count));
}

// Where a pattern gave up, nothing is known but the line on which it did.
static LineChanges changes_at_giving_up(const Diff *diff, Slice actual)
{
    Line line = NO_LINE;
    while (line.number < diff->gave_up_at && line_take(&actual, &line))
        ;
    LineChange change = {line.number > 0 ? NO_LINE : diff_line(&diff->expected, 0), line, 0};
    return (LineChanges){.first = {change}, .shown = 1, .count = 1};
}

static bool never_started(const Diff *diff)
{
    return diff->expected.start.number > 0 && diff->actual.start.number == 0;
}

static Difference *describe(const CompareRules *rules, const char *source, Slice expected,
                            Slice actual, Diff *diff, char **diagnosis)
{
    // The verdict's walk spends its effort in another order, and may give up where this did not.
    diff->gave_up |= diff->hunks->len == 0;

    Difference *difference = difference_new();
    difference->source = text_label(source);
    DiffEvidence evidence = {
        rules, difference->source, expected, actual, diff, .never_started = never_started(diff)};
    evidence.changes = diff->gave_up            ? changes_at_giving_up(diff, actual)
                       : evidence.never_started ? changes_at_start(diff, actual)
                                                : changes_of(rules, diff);
    difference->count = evidence.changes.count;
    if (diff->gave_up || evidence.never_started)
        add_change(difference, &evidence, evidence.changes.first[0]);
    else
        add_changes_in_context(difference, &evidence);
    *diagnosis = difference_diagnose(&evidence, &difference->finding);
    return difference;
}

static size_t count_differing(const Diff *diff)
{
    size_t count = 0;
    for (guint i = 0; i < diff->hunks->len; i++) {
        Hunk hunk = g_array_index(diff->hunks, Hunk, i);
        count += MAX(hunk.expected.count, hunk.actual.count);
    }
    return count;
}

static bool starts_at(const Diff *diff, Mismatch mismatch)
{
    return diff->hunks->len > 0 &&
           diff_line(&diff->actual, g_array_index(diff->hunks, Hunk, 0).actual.start).number ==
               mismatch.actual_number;
}

Difference *difference_describe(const CompareRules *rules, const char *source, Slice expected,
                                Slice actual, char **diagnosis)
{
    *diagnosis = NULL;
    Mismatch mismatch;
    if (!compare_find_mismatch(rules, expected, actual, &mismatch))
        return NULL;
    g_autoptr(Diff) diff = diff_new(rules, expected, actual);
    if (!rules->ignore_line_breaks || rules->replace || diff->gave_up || never_started(diff) ||
        diff->actual.count == 0)
        return describe(rules, source, expected, actual, diff, diagnosis);

    // The lines as they stand will do, unless they find fault with where they break.
    g_auto(Reflow) reflow = reflow_of(rules, expected, actual);
    Slice wanted = {reflow.expected->str, reflow.expected->len};
    Slice printed = {reflow.actual->str, reflow.actual->len};
    g_autoptr(Diff) by_words = diff_new(&reflow.rules, wanted, printed);
    if (starts_at(diff, mismatch) && count_differing(diff) <= count_differing(by_words))
        return describe(rules, source, expected, actual, diff, diagnosis);
    return describe(&reflow.rules, source, wanted, printed, by_words, diagnosis);
}
