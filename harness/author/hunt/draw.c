#include "author/hunt/draw.h"

#include <math.h>
#include <stdlib.h>

#define USUAL_LENGTHS 24 // a list is seldom longer, whatever it may be
#define MAX_REDRAWS 20   // of a number that must be distinct

typedef struct {
    Search *search;
    Stretch stretch;
    Picks *picks;
    GHashTable *latest; // from each Shape to its latest pick
    GArray *numbers;    // of double: those drawn so far
    GPtrArray *words;   // the texts of the options drawn so far
    guint last_text;    // the word with which the latest text starts
    // The mood of the whole input: how often a value is used again, or is negative if it may be.
    double repeating, negative;
} InputDrawing;

static double one_of(Search *search, const GArray *numbers)
{
    return numbers->len ? g_array_index(numbers, double, search_below(search, numbers->len)) : 1;
}

// It may lie outside the range.
static double draw_boundary(Search *search, const Shape *shape)
{
    const GArray *limits = search->constants.limits, *divisors = search->constants.divisors;
    double one = (double)shape->one, step = (double)search_below(search, 3) - 1;
    if (limits->len && search_chance(search, 0.7))
        return one_of(search, limits) + step / one;
    if (divisors->len && search_chance(search, 0.7))
        return pow(one_of(search, divisors), 1 + search_below(search, 2)) *
                   (1 + search_below(search, 5)) +
               step;
    return search_chance(search, 0.1)   ? (double)shape->high / one
           : search_chance(search, 0.4) ? step
           : search_chance(search, 0.5) ? ceil((double)shape->low / one)
                                        : pow(10, search_below(search, 5)) + MIN(step, 0);
}

// In units of the last decimal. Each count of digits is as likely as any other. A fraction is one
// that binary holds exactly, so that `float` and `double` agree on it.
static double draw_plain(InputDrawing *drawing, const Shape *shape)
{
    Search *search = drawing->search;
    double one = (double)shape->one, grain = one >= 100 ? one / 4 : one >= 10 ? one / 2 : 1;
    bool is_negative =
        shape->high <= 0 || (shape->low < 0 && search_chance(search, drawing->negative));
    double near = (double)MAX(is_negative ? -shape->high : shape->low, 0);
    double span = ((double)(is_negative ? -shape->low : shape->high) - near) / grain + 1;
    double share = g_rand_double(search->random);
    double steps =
        floor(span <= 200 && search_chance(search, 0.6) ? span * share : pow(span + 1, share) - 1);
    return (is_negative ? -1 : 1) * (ceil(near / grain) + steps) * grain;
}

static int64_t draw_number(InputDrawing *drawing, const Shape *shape, int redraws)
{
    Search *search = drawing->search;
    GArray *earlier = drawing->numbers;
    double one = (double)shape->one;
    double value = earlier->len && search_chance(search, drawing->repeating)
                       ? one_of(search, earlier) * one
                   : search_chance(search, 0.3) ? draw_boundary(search, shape) * one
                                                : NAN;
    if (!(value >= (double)shape->low && value <= (double)shape->high))
        value = draw_plain(drawing, shape);
    int64_t pick = CLAMP(llround(value), shape->low, shape->high);
    value = (double)pick / one;
    for (guint i = 0; redraws > 0 && i < earlier->len; i++)
        if (g_array_index(earlier, double, i) == value)
            return draw_number(drawing, shape, redraws - 1);
    g_array_append_val(earlier, value);
    Stretch stretch = search_chance(search, 0.5) ? drawing->stretch : STRETCH_NONE;
    return stretch == STRETCH_NEGATIVE ? -ABS(pick)
           : stretch == STRETCH_ZERO   ? 0
           : stretch == STRETCH_ONE    ? shape->one
                                       : pick;
}

static int64_t draw_length(Search *search, const Shape *shape)
{
    double limit = one_of(search, search->constants.limits) + search_below(search, 3) - 1;
    if (search_chance(search, 0.15) && limit >= (double)shape->low && limit <= (double)shape->high)
        return (int64_t)limit;
    int64_t span = shape->high - shape->low + 1;
    span = span > USUAL_LENGTHS && search_chance(search, 0.9) ? USUAL_LENGTHS : span;
    return shape->low + (int64_t)(pow(g_rand_double(search->random), 1.5) * (double)span);
}

// -1 if no option is this text.
static int64_t find_option(const Shape *choice, const char *text)
{
    for (guint i = 0; *text && i < choice->parts->len; i++)
        if (g_str_equal(shape_part(choice, i)->text, text))
            return i;
    return -1;
}

// `wanted` is a text to take if it can be, or NULL.
static int64_t draw_option(InputDrawing *drawing, const Shape *choice, const char *wanted)
{
    Search *search = drawing->search;
    const GArray *known = search->constants.characters;
    GPtrArray *words = drawing->words;
    char character[] = {known->data[search_below(search, known->len)], '\0'};
    if (!wanted && words->len && search_chance(search, drawing->repeating))
        wanted = words->pdata[search_below(search, words->len)];
    int64_t option = find_option(choice, wanted ?: search_chance(search, 0.3) ? character : "");
    // Signs stand last in an alphabet, and would be lost among its letters.
    guint count = choice->parts->len, among = count > 26 && search_chance(search, 0.2) ? 3 : count;
    option = option < 0 ? count - 1 - search_below(search, among) : option;
    g_ptr_array_add(words, (gpointer)shape_part(choice, option)->text);
    return option;
}

// Now and then it is the last text over again, or the same from both ends; and then perhaps differs
// from that in one place.
static void draw_text(InputDrawing *drawing, const Shape *alphabet, guint length)
{
    Search *search = drawing->search;
    const GPtrArray *words = drawing->words;
    guint first = words->len, last = drawing->last_text;
    bool copies = search_chance(search, 0.4) && last < first;
    bool mirrors = !copies && search_chance(search, 0.25);
    guint odd = search_chance(search, 0.15) ? length - 1 : search_below(search, 2 * length);
    odd = mirrors && odd < length ? MAX(odd, length - 1 - odd) : odd;
    for (guint i = 0; i < length; i++) {
        const char *wanted = i == odd                     ? NULL
                             : copies && last + i < first ? words->pdata[last + i]
                             : mirrors && 2 * i >= length ? words->pdata[first + length - 1 - i]
                                                          : NULL;
        int64_t option = draw_option(drawing, alphabet, wanted);
        bool is_raised = drawing->stretch == STRETCH_CAPITAL && find_option(alphabet, "A") < 0 &&
                         g_ascii_islower(*shape_part(alphabet, option)->text) &&
                         search_chance(search, 0.5);
        picks_add(drawing->picks, option + (is_raised ? alphabet->parts->len : 0));
    }
    drawing->last_text = first;
}

static int compare_picks(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static void draw_shape(InputDrawing *drawing, const Shape *shape, bool is_distinct)
{
    Search *search = drawing->search;
    int64_t pick = (intptr_t)g_hash_table_lookup(drawing->latest, shape->same);
    if (shape->kind >= SHAPE_NUMBER && !shape->same) {
        if (shape->kind == SHAPE_CHOICE)
            pick = draw_option(drawing, shape, NULL);
        else if (shape->kind == SHAPE_NUMBER && !shape->is_length)
            pick = draw_number(drawing, shape, is_distinct ? MAX_REDRAWS : 0);
        else if (drawing->stretch != STRETCH_EMPTY || search_chance(search, 0.5))
            pick = draw_length(search, shape);
        picks_add(drawing->picks, pick);
        g_hash_table_insert(drawing->latest, (gpointer)shape, (gpointer)(intptr_t)pick);
    }
    guint first = drawing->picks->len;
    is_distinct |= shape->is_distinct && drawing->stretch != STRETCH_TIE;
    if (shape->kind == SHAPE_CHOICE)
        draw_shape(drawing, shape_part(shape, pick), is_distinct);
    for (guint i = 0; shape->kind == SHAPE_ROW && i < shape->parts->len; i++)
        draw_shape(drawing, shape_part(shape, i), is_distinct);
    if (shape->is_text)
        draw_text(drawing, shape_part(shape, 0), (guint)pick);
    for (int64_t i = 0; shape->kind == SHAPE_LIST && !shape->is_text && i < pick; i++)
        draw_shape(drawing, shape_part(shape, 0), is_distinct);
    if (shape->is_sorted && drawing->stretch != STRETCH_UNSORTED && pick > 1)
        qsort(&PICK(drawing->picks, first), drawing->picks->len - first, sizeof pick,
              compare_picks);
}

static Input *draw_input(Search *search, const Shape *form, Stretch stretch)
{
    static const double repeating[] = {0, 0, 0.2, 0.3, 0.5, 0.9}, negative[] = {0, 0.4, 0.4, 1};
    g_autoptr(Picks) picks = picks_new();
    g_autoptr(GHashTable) latest = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    InputDrawing drawing = {search, stretch, picks, latest, numbers, words, .last_text = G_MAXUINT};
    drawing.repeating = repeating[search_below(search, G_N_ELEMENTS(repeating))];
    drawing.negative = negative[search_below(search, G_N_ELEMENTS(negative))];
    draw_shape(&drawing, form, false);
    return input_new(form, picks);
}

GPtrArray *draw_inputs(Search *search, const GPtrArray *forms, Stretch stretch, size_t count)
{
    GPtrArray *drawn = inputs_new();
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; forms->len > 0 && i < count; i++) {
        g_autoptr(Input) input =
            draw_input(search, forms->pdata[search_below(search, forms->len)], stretch);
        if (input && input->stretch == stretch && !g_hash_table_contains(texts, input->text)) {
            g_hash_table_add(texts, input->text);
            g_ptr_array_add(drawn, g_steal_pointer(&input));
        }
    }
    return drawn;
}
