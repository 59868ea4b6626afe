#include "author/hunt/draw.h"

#include <math.h>
#include <string.h>

typedef struct {
    Search *search;
    const Constants *constants;
    Picks *picks;
    GHashTable *lengths; // from each Shape to its latest pick
    Picks *numbers;      // those drawn so far, in millionths
    GPtrArray *words;    // the texts of the options drawn so far
    guint last_text;     // the pick with which the latest text's characters start
    const Shape *last_text_shape;
    int64_t last_text_length;
    // The mood of the whole input: how often a value is used again, or is negative if it may be.
    double repeating, negative;
} InputDrawing;

#define MILLION 1e6
#define USUAL_LENGTHS 24 // a list is seldom longer, whatever it may be

static bool chance(InputDrawing *drawing, double chance)
{
    return search_chance(drawing->search, chance);
}

static size_t below(InputDrawing *drawing, size_t limit)
{
    return search_below(drawing->search, limit);
}

static double one_of(InputDrawing *drawing, const GArray *numbers)
{
    return numbers->len ? g_array_index(numbers, double, below(drawing, numbers->len)) : 1;
}

// In units of the last decimal; it may lie outside the range.
static double draw_boundary(InputDrawing *drawing, const Shape *shape)
{
    const Constants *constants = drawing->constants;
    double one = (double)shape->one, step = (double)below(drawing, 3) - 1;
    if (constants->limits->len && chance(drawing, 0.7))
        return one_of(drawing, constants->limits) * one + step;
    if (constants->divisors->len && chance(drawing, 0.7))
        return one * one_of(drawing, constants->divisors) *
                   (chance(drawing, 0.5) ? one_of(drawing, constants->divisors) : 1) *
                   (double)(1 + below(drawing, 5)) +
               (chance(drawing, 0.5) ? step * one : 0);
    return chance(drawing, 0.1)   ? (double)shape->high
           : chance(drawing, 0.4) ? step * one
           : chance(drawing, 0.5) ? ceil((double)shape->low / one) * one
                                  : pow(10, (double)below(drawing, 5)) * one + MIN(step, 0) * one;
}

// Each count of digits is as likely as any other. A fraction is one that binary holds exactly, so
// that `float` and `double` agree on it.
static double draw_plain(InputDrawing *drawing, const Shape *shape)
{
    double one = (double)shape->one, grain = one >= 100 ? one / 4 : one >= 10 ? one / 2 : 1;
    bool is_negative = shape->high <= 0 || (shape->low < 0 && chance(drawing, drawing->negative));
    double near = (double)MAX(is_negative ? -shape->high : shape->low, 0);
    double span = ((double)(is_negative ? -shape->low : shape->high) - near) / grain + 1;
    double share = g_rand_double(drawing->search->random);
    double steps =
        floor(span <= 200 && chance(drawing, 0.6) ? span * share : pow(span + 1, share) - 1);
    return (is_negative ? -1 : 1) * (ceil(near / grain) + steps) * grain;
}

static int64_t draw_number(InputDrawing *drawing, const Shape *shape, bool is_distinct)
{
    Picks *earlier = drawing->numbers;
    double value = NAN, scale = MILLION / (double)shape->one;
    if (earlier->len && !is_distinct && chance(drawing, drawing->repeating))
        value = (double)PICK(earlier, below(drawing, earlier->len)) / scale;
    else if (chance(drawing, is_distinct ? 0.1 : 0.3))
        value = draw_boundary(drawing, shape);
    if (!(value >= (double)shape->low && value <= (double)shape->high))
        value = draw_plain(drawing, shape);
    int64_t number = CLAMP(llround(value), shape->low, shape->high);
    picks_add(earlier, (int64_t)((double)number * scale));
    return number;
}

static int64_t draw_length(InputDrawing *drawing, const Shape *shape)
{
    double limit = one_of(drawing, drawing->constants->limits) + (double)below(drawing, 3) - 1;
    double share = pow(g_rand_double(drawing->search->random), 1.5);
    int64_t span = shape->high - shape->low + 1;
    span = span > USUAL_LENGTHS && chance(drawing, 0.9) ? USUAL_LENGTHS : span;
    return chance(drawing, 0.15) && limit >= (double)shape->low && limit <= (double)shape->high
               ? (int64_t)limit
               : shape->low + (int64_t)(share * (double)span);
}

// The option with this text, or else any.
static int64_t find_option(InputDrawing *drawing, const Shape *choice, const char *text)
{
    for (guint i = 0; *text && i < choice->parts->len; i++)
        if (g_str_equal(shape_part(choice, i)->text, text))
            return i;
    return (int64_t)below(drawing, choice->parts->len);
}

static int64_t draw_option(InputDrawing *drawing, const Shape *choice)
{
    const GString *known = drawing->constants->characters;
    const GPtrArray *words = drawing->words;
    int64_t option = (int64_t)below(drawing, choice->parts->len);
    if (words->len && chance(drawing, drawing->repeating))
        option = find_option(drawing, choice, words->pdata[below(drawing, words->len)]);
    else if (known->len && chance(drawing, 0.3))
        option = find_option(drawing, choice, (char[]){known->str[below(drawing, known->len)], 0});
    // Signs stand last in an alphabet, and would be lost among its letters.
    else if (choice->parts->len > 26 && chance(drawing, 0.2))
        option = choice->parts->len - 1 - (int64_t)below(drawing, 3);
    g_ptr_array_add(drawing->words, (gpointer)shape_part(choice, option)->text);
    return option;
}

// Now and then it becomes the last text over again, or the same from both ends; and then perhaps
// differs from that in one place.
static void make_alike(InputDrawing *drawing, const Shape *text, guint first, int64_t length)
{
    const Shape *alphabet = shape_part(text, 0), *last = drawing->last_text_shape;
    int64_t *own = &PICK(drawing->picks, first);
    bool copies = last && chance(drawing, 0.4), mirrors = !copies && chance(drawing, 0.25);
    for (int64_t i = 0; copies && i < MIN(length, drawing->last_text_length); i++)
        own[i] = find_option(
            drawing, alphabet,
            shape_part(shape_part(last, 0), PICK(drawing->picks, drawing->last_text + i))->text);
    for (int64_t i = 0; mirrors && i < length / 2; i++)
        own[length - 1 - i] = own[i];
    if ((copies || mirrors) && chance(drawing, 0.5))
        own[chance(drawing, 0.3) ? length - 1 : (int64_t)below(drawing, length)] =
            draw_option(drawing, alphabet);
    drawing->last_text = first;
    drawing->last_text_shape = text;
    drawing->last_text_length = length;
}

static void put_in_order(InputDrawing *drawing, guint first, int64_t length)
{
    int64_t *own = &PICK(drawing->picks, first);
    bool rises = chance(drawing, 0.5);
    for (int64_t i = 1; i < length; i++) {
        for (int64_t j = i, value = own[i]; j > 0 && (own[j - 1] > value) == rises; j--) {
            own[j] = own[j - 1];
            own[j - 1] = value;
        }
    }
}

static void draw_shape(InputDrawing *drawing, const Shape *shape, bool is_distinct)
{
    int64_t pick = (intptr_t)g_hash_table_lookup(drawing->lengths, shape->same);
    if (shape->kind >= SHAPE_NUMBER && !shape->same) {
        pick = shape->kind == SHAPE_CHOICE ? draw_option(drawing, shape)
               : shape->kind == SHAPE_LIST || shape->is_length
                   ? draw_length(drawing, shape)
                   : draw_number(drawing, shape, is_distinct);
        picks_add(drawing->picks, pick);
        g_hash_table_insert(drawing->lengths, (gpointer)shape, (gpointer)(intptr_t)pick);
    }
    guint first = drawing->picks->len;
    if (shape->kind == SHAPE_CHOICE)
        draw_shape(drawing, shape_part(shape, pick), is_distinct);
    for (guint i = 0; shape->kind == SHAPE_ROW && i < shape->parts->len; i++)
        draw_shape(drawing, shape_part(shape, i), is_distinct);
    if (shape->kind != SHAPE_LIST || pick == 0)
        return;
    const Shape *item = shape_part(shape, 0);
    for (int64_t i = 0; i < pick; i++)
        draw_shape(drawing, item, is_distinct || shape->is_distinct);
    if (shape->is_text)
        make_alike(drawing, shape, first, pick);
    else if (item->kind == SHAPE_NUMBER && !item->same && chance(drawing, 0.15))
        put_in_order(drawing, first, pick);
}

Input *draw_input(Search *search, const GPtrArray *forms, const Constants *constants)
{
    static const double repeating[] = {0, 0, 0.2, 0.3, 0.5, 0.9}, negative[] = {0, 0.4, 0.4, 1};
    const Shape *form = forms->pdata[search_below(search, forms->len)];
    g_autoptr(Picks) picks = picks_new(), numbers = picks_new();
    g_autoptr(GHashTable) lengths = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    InputDrawing drawing = {search, constants, picks, lengths, numbers, words, .last_text = 0};
    drawing.repeating = repeating[search_below(search, G_N_ELEMENTS(repeating))];
    drawing.negative = negative[search_below(search, G_N_ELEMENTS(negative))];
    draw_shape(&drawing, form, false);
    return input_new(form, picks);
}
