// Myers's O(ND) search, in windows. A window ends after so many edits; the path that got furthest
// is kept, and the next window starts at its end. Once the budget is spent, windows are tiny.
#include "grade/compare/align.h"

#define WINDOW_EDITS_MAX 1024
#define WINDOW_EDITS_MIN 2
#define BUDGET_BASE 1500000
#define BUDGET_PER_ITEM 1

#define UNREACHED (-1)

// Within a window, x counts expected items and y actual ones; diagonal k is where x - y = k.
typedef struct {
    AlignEqual *equal;
    AlignPair *pair;
    void *data;
    Hunk rest;
    int64_t budget;
    uint32_t frontier; // the first expected item beyond all that have been found equal
    int32_t *furthest; // the greatest x for each number of edits and each diagonal
} Alignment;

typedef struct {
    int32_t edits, diagonal;
} PathEnd;

static int32_t *furthest(const Alignment *alignment, int32_t edits, int32_t diagonal)
{
    return &alignment->furthest[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

// The x at which a path enters a diagonal with its last edit, and the diagonal that it came from.
static int32_t enter(const Alignment *alignment, PathEnd end, int32_t *from)
{
    int32_t k = end.diagonal;
    *from = 0;
    if (end.edits == 0)
        return 0;
    int32_t by_extra = k < end.edits ? *furthest(alignment, end.edits - 1, k + 1) : UNREACHED;
    int32_t by_missing = k > -end.edits ? *furthest(alignment, end.edits - 1, k - 1) : UNREACHED;
    if (by_extra - k > (int32_t)alignment->rest.actual.count)
        by_extra = UNREACHED;
    if (by_missing != UNREACHED && ++by_missing > (int32_t)alignment->rest.expected.count)
        by_missing = UNREACHED;
    *from = by_missing > by_extra ? k - 1 : k + 1;
    return MAX(by_missing, by_extra);
}

static int32_t follow_equal_items(Alignment *alignment, int32_t x, int32_t diagonal)
{
    Range expected = alignment->rest.expected, actual = alignment->rest.actual;
    for (; x < (int32_t)expected.count && x - diagonal < (int32_t)actual.count; x++) {
        size_t cost = 1;
        bool equal = alignment->equal(alignment->data, expected.start + x,
                                      actual.start + x - diagonal, &cost);
        // Breaking new ground is free, or a long text would spend the budget on what is right.
        if (equal && expected.start + x >= alignment->frontier)
            alignment->frontier = expected.start + x + 1;
        else
            alignment->budget -= (int64_t)cost;
        if (!equal)
            break;
    }
    return x;
}

static PathEnd search_window(Alignment *alignment)
{
    int64_t everything = (int64_t)alignment->rest.expected.count + alignment->rest.actual.count;
    for (int32_t edits = 0;; edits++) {
        PathEnd best = {edits, 0};
        int64_t best_progress = -1;
        for (int32_t k = -edits; k <= edits; k += 2) {
            int32_t from, x = enter(alignment, (PathEnd){edits, k}, &from);
            if (x != UNREACHED)
                x = follow_equal_items(alignment, x, k);
            *furthest(alignment, edits, k) = x;
            alignment->budget--;
            int64_t progress = x == UNREACHED ? -1 : 2 * (int64_t)x - k;
            if (progress > best_progress ||
                (progress == best_progress && ABS(k) < ABS(best.diagonal))) {
                best.diagonal = k;
                best_progress = progress;
            }
        }
        if (best_progress == everything ||
            edits >= (alignment->budget > 0 ? WINDOW_EDITS_MAX : WINDOW_EDITS_MIN))
            return best;
    }
}

static void keep_path(Alignment *alignment, PathEnd end)
{
    int32_t diagonals[WINDOW_EDITS_MAX + 1], entries[WINDOW_EDITS_MAX + 1];
    for (int32_t edits = end.edits, k = end.diagonal; edits >= 0; edits--) {
        diagonals[edits] = k;
        entries[edits] = enter(alignment, (PathEnd){edits, k}, &k);
    }
    Range *expected = &alignment->rest.expected, *actual = &alignment->rest.actual;
    for (int32_t edits = 0; edits <= end.edits; edits++) {
        int32_t k = diagonals[edits];
        for (int32_t x = entries[edits]; x < *furthest(alignment, edits, k); x++)
            alignment->pair(alignment->data, expected->start + x, actual->start + x - k);
    }
    uint32_t x = *furthest(alignment, end.edits, end.diagonal), y = x - end.diagonal;
    *expected = (Range){expected->start + x, expected->count - x};
    *actual = (Range){actual->start + y, actual->count - y};
}

void align(Hunk whole, AlignEqual *equal, AlignPair *pair, void *data)
{
    size_t items = (size_t)whole.expected.count + whole.actual.count;
    size_t rows = MIN(items, WINDOW_EDITS_MAX) + 1;
    g_autofree int32_t *table = g_new(int32_t, rows * (rows + 1) / 2);
    Alignment alignment = {equal, pair, data, whole, BUDGET_BASE + BUDGET_PER_ITEM * (int64_t)items,
                           0,     table};
    while (alignment.rest.expected.count > 0 && alignment.rest.actual.count > 0)
        keep_path(&alignment, search_window(&alignment));
}

static Range range_take_through(Range *rest, uint32_t item)
{
    Range before = {rest->start, item - rest->start};
    *rest = (Range){item + 1, rest->count - before.count - 1};
    return before;
}

Hunk hunk_take_through(Hunk *rest, uint32_t expected, uint32_t actual)
{
    return (Hunk){range_take_through(&rest->expected, expected),
                  range_take_through(&rest->actual, actual)};
}
