#include "grade/explain/difference/changes.h"

#include "grade/explain/difference/likeness.h"

// How many lines are tried as the partner of a wrong one.
#define HUNK_LINES_TRIED 32
#define MISSING_LINES_TRIED 256
#define START_LINES_TRIED 10000

// Lines of a hunk are paired by the first of these scores that they reach, and the rest in order.
static const double scores_needed[] = {1, LIKENESS_SIMILAR};

typedef struct {
    LineChanges *changes;
    const Diff *diff;
    size_t level; // in scores_needed
    Hunk rest;
} Pairing;

static double score(Line expected, Line actual)
{
    return likeness_score(line_content(expected), line_content(actual));
}

static void add(LineChanges *changes, LineChange change)
{
    if (changes->shown < CHANGES_SHOWN_MAX)
        changes->first[changes->shown++] = change;
}

static Line line_within(const DiffSide *side, Range range, uint32_t offset)
{
    return offset < range.count ? diff_line(side, range.start + offset) : NO_LINE;
}

static void add_in_order(LineChanges *changes, const Diff *diff, Hunk hunk)
{
    uint32_t count = MAX(hunk.expected.count, hunk.actual.count);
    if (changes->count == 0 && MIN(hunk.expected.count, hunk.actual.count) == 0)
        changes->run = count;
    changes->count += count;
    for (uint32_t i = 0; i < count && changes->shown < CHANGES_SHOWN_MAX; i++)
        add(changes, (LineChange){line_within(&diff->expected, hunk.expected, i),
                                  line_within(&diff->actual, hunk.actual, i),
                                  hunk.actual.start + MIN(i, hunk.actual.count)});
}

static bool are_alike(void *data, uint32_t expected, uint32_t actual, size_t *cost)
{
    (void)cost;
    const Pairing *pairing = data;
    return score(diff_line(&pairing->diff->expected, expected),
                 diff_line(&pairing->diff->actual, actual)) >= scores_needed[pairing->level];
}

static void add_hunk(LineChanges *changes, const Diff *diff, Hunk hunk, size_t level);

static void add_up_to_pair(void *data, uint32_t expected, uint32_t actual)
{
    Pairing *pairing = data;
    Hunk before = hunk_take_through(&pairing->rest, expected, actual);
    add_hunk(pairing->changes, pairing->diff, before, pairing->level + 1);
    add_in_order(pairing->changes, pairing->diff, (Hunk){{expected, 1}, {actual, 1}});
}

static void add_hunk(LineChanges *changes, const Diff *diff, Hunk hunk, size_t level)
{
    // Among equally many lines, a mere resemblance is weaker evidence than position.
    if (level == G_N_ELEMENTS(scores_needed) || changes->shown == CHANGES_SHOWN_MAX ||
        (level > 0 && hunk.expected.count == hunk.actual.count) || diff->cut_short) {
        add_in_order(changes, diff, hunk);
        return;
    }
    Pairing pairing = {changes, diff, level, hunk};
    hunk.expected.count = MIN(hunk.expected.count, HUNK_LINES_TRIED);
    hunk.actual.count = MIN(hunk.actual.count, HUNK_LINES_TRIED);
    align(hunk, are_alike, add_up_to_pair, &pairing);
    add_hunk(changes, diff, pairing.rest, level + 1);
}

// The index of the line that `line` is most like, or -1 if none is similar.
static int find_nearest(const GArray *lines, Line line)
{
    int nearest = -1;
    double best = 0;
    for (guint i = 0; i < lines->len; i++) {
        double likeness = score(g_array_index(lines, Line, i), line);
        if (likeness > best && likeness >= LIKENESS_SIMILAR) {
            best = likeness;
            nearest = (int)i;
        }
    }
    return nearest;
}

static LineChanges changes_in_any_order(const Diff *diff)
{
    LineChanges changes = {.run = 1};
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(Line));
    for (guint h = 0; h < diff->hunks->len; h++) {
        Hunk hunk = g_array_index(diff->hunks, Hunk, h);
        changes.count += hunk.expected.count + hunk.actual.count;
        for (uint32_t i = 0; i < hunk.actual.count && changes.shown < CHANGES_SHOWN_MAX; i++)
            add(&changes, (LineChange){NO_LINE, line_within(&diff->actual, hunk.actual, i),
                                       hunk.actual.start + i});
        for (uint32_t i = 0; i < hunk.expected.count && missing->len < MISSING_LINES_TRIED; i++) {
            Line line = line_within(&diff->expected, hunk.expected, i);
            g_array_append_val(missing, line);
        }
    }
    for (size_t i = 0; i < changes.shown; i++) {
        int nearest = find_nearest(missing, changes.first[i].actual);
        if (nearest >= 0) {
            changes.first[i].expected = g_array_index(missing, Line, nearest);
            g_array_remove_index(missing, nearest);
            changes.count--;
        }
    }
    for (guint i = 0; i < missing->len; i++)
        add(&changes, (LineChange){g_array_index(missing, Line, i), NO_LINE, diff->actual.count});
    return changes;
}

LineChanges changes_of(const CompareRules *rules, const Diff *diff)
{
    if (rules->any_order)
        return changes_in_any_order(diff);
    LineChanges changes = {0};
    for (guint i = 0; i < diff->hunks->len; i++)
        add_hunk(&changes, diff, g_array_index(diff->hunks, Hunk, i), 0);
    changes.run += changes.run == changes.count ? diff->beyond : 0;
    changes.count += diff->beyond;
    return changes;
}

LineChanges changes_at_start(const Diff *diff, Slice actual)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    for (Line line = NO_LINE; lines->len < START_LINES_TRIED && line_take(&actual, &line);)
        g_array_append_val(lines, line);
    int nearest = find_nearest(lines, diff->expected.start);

    LineChange change = {diff->expected.start, NO_LINE, diff->actual.count};
    if (nearest >= 0)
        change.actual = g_array_index(lines, Line, nearest);
    return (LineChanges){.first = {change}, .shown = 1, .count = 1};
}

size_t change_line_number(const Diff *diff, LineChange change)
{
    if (change.actual.number > 0)
        return change.actual.number;
    if (change.position < diff->actual.count)
        return diff_line(&diff->actual, change.position).number;
    return diff_line(&diff->actual, (size_t)change.position - 1).number + 1;
}
