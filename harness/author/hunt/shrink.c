#include "author/hunt/shrink.h"

#define MAX_TESTS 800
#define MAX_LENGTH_FOR_PAIRS 16

typedef struct {
    Input *best;
    GArray *parts; // its own
    guint index;   // of the part that is being shrunk
    InputTest *test;
    void *state;
    size_t tests;
} Shrinking;

static Part current(const Shrinking *shrinking)
{
    return *PART(shrinking->parts, shrinking->index);
}

static bool attempt(Shrinking *shrinking, const Picks *picks)
{
    g_autoptr(Input) input =
        shrinking->tests++ < MAX_TESTS ? input_new(shrinking->best->form, picks) : NULL;
    if (!input || (input->stretch && input->stretch != shrinking->best->stretch) ||
        !shrinking->test(shrinking->state, input))
        return false;
    input_free(shrinking->best);
    g_array_unref(shrinking->parts);
    shrinking->parts = input_parts(input);
    shrinking->best = g_steal_pointer(&input);
    return true;
}

// Leaves out the items from `first` to before `stop`, and item `other`, from the current list and
// from all that have their length from the same pick.
static bool drop(Shrinking *shrinking, int64_t first, int64_t stop, int64_t other)
{
    const GArray *parts = shrinking->parts;
    Part list = current(shrinking);
    int64_t length = list.value - (MIN(stop, list.value) - first) - (other >= 0);
    g_autoptr(Picks) picks = picks_new();
    g_autofree bool *is_dropped = g_new0(bool, shrinking->best->picks->len);
    for (guint i = 0; i < parts->len; i++) {
        if (PART(parts, i)->source != list.source)
            continue;
        int64_t item = 0;
        for (guint j = i + 1; j < PART(parts, i)->end; j = PART(parts, j)->end, item++)
            for (guint pick = PART(parts, j)->first; pick < PART(parts, j)->stop; pick++)
                is_dropped[pick] |= (item >= first && item < stop) || item == other;
    }
    for (guint i = 0; i < shrinking->best->picks->len; i++)
        if (!is_dropped[i])
            picks_add(picks, i == list.source ? length : PICK(shrinking->best->picks, i));
    return attempt(shrinking, picks);
}

static bool drop_runs(Shrinking *shrinking, int64_t width)
{
    int64_t before = current(shrinking).value;
    for (int64_t first = 0; first < current(shrinking).value;)
        first += drop(shrinking, first, first + width, -1) ? 0 : width;
    return current(shrinking).value < before;
}

// Some items can only go together, like a push and its pop.
static bool drop_a_pair(Shrinking *shrinking)
{
    int64_t length = current(shrinking).value;
    for (int64_t second = 1; length <= MAX_LENGTH_FOR_PAIRS && second < length; second++)
        for (int64_t first = 0; first < second; first++)
            if (drop(shrinking, first, first + 1, second))
                return true;
    return false;
}

static void shorten(Shrinking *shrinking)
{
    // What comes after a mistake is of no account, and bisection finds where that starts.
    for (int64_t shortest = 0; shortest < current(shrinking).value;) {
        int64_t length = (shortest + current(shrinking).value) / 2;
        shortest = drop(shrinking, length, INT64_MAX, -1) ? shortest : length + 1;
    }
    for (int64_t kept = 1; kept < current(shrinking).value; kept *= 2)
        drop(shrinking, 0, current(shrinking).value - kept, -1);
    for (int64_t width = current(shrinking).value / 2; width > 1; width /= 2)
        drop_runs(shrinking, width);
    while (drop_runs(shrinking, 1) ||
           (shrinking->best->form->is_dialogue && drop_a_pair(shrinking)))
        continue;
}

// Equal numbers change together, so that a tie stays one.
static bool replace(Shrinking *shrinking, int64_t value)
{
    g_autoptr(Picks) picks = g_array_copy(shrinking->best->picks);
    for (guint i = 0; i < shrinking->parts->len; i++) {
        const Part *part = PART(shrinking->parts, i);
        if (part_is_value(part) && part->value == current(shrinking).value)
            PICK(picks, part->source) = value;
    }
    return attempt(shrinking, picks);
}

// Towards 0, through whole numbers.
static void lower(Shrinking *shrinking)
{
    const Shape *shape = current(shrinking).shape;
    int64_t unit = current(shrinking).value < 0 ? -shape->one : shape->one;
    for (int64_t least = 0, most = current(shrinking).value / unit; least < most;) {
        int64_t middle = least > 1 ? (least + most) / 2 : least;
        if (replace(shrinking, middle * unit))
            most = middle;
        else
            least = middle + 1;
    }
}

static void shrink_parts(Shrinking *shrinking, ShrinkScope scope)
{
    g_autoptr(GHashTable) lengths = g_hash_table_new(NULL, NULL);
    for (shrinking->index = 0; shrinking->index < shrinking->parts->len; shrinking->index++) {
        Part part = current(shrinking);
        // Lists of one length are shortened at the first of them, so that no earlier part moves.
        if (part.shape->kind == SHAPE_LIST && part.source != G_MAXUINT &&
            g_hash_table_add(lengths, GUINT_TO_POINTER(part.source)))
            shorten(shrinking);
        else if (scope == SHRINK_ALL && part_is_value(&part))
            lower(shrinking);
    }
}

Input *input_shrink(Input *input, ShrinkScope scope, InputTest *test, void *state)
{
    Shrinking shrinking = {g_rc_box_acquire(input), input_parts(input), 0, test, state, 0};
    shrink_parts(&shrinking, scope);
    // Once a later number is lower, an earlier one may be too.
    if (scope == SHRINK_ALL && !input->form->is_dialogue)
        shrink_parts(&shrinking, scope);
    g_array_unref(shrinking.parts);
    return shrinking.best;
}
