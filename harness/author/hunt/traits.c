#include "author/hunt/traits.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define MAX_DESCRIBED 3
#define MAX_ORDERED 3 // among so few values, each order is a trait
#define MANY_ITEMS 5  // more are no different
#define LONG_TEXT 12
#define LARGE_NUMBER 1000

enum {
    WEIGHT_VARIETY = 1,
    WEIGHT_PLAIN = 3,
    WEIGHT_EDGE = 8,
    WEIGHT_LIMIT = 20,
};

typedef struct {
    const Input *input;
    const Constants *constants;
    const GArray *parts;
    GArray *traits;
    Gist place; // of the values that are being looked at
} Noting;

static void add(Noting *noting, Trait trait)
{
    for (guint i = 0; i < noting->traits->len; i++) {
        if (g_array_index(noting->traits, Trait, i).key == trait.key) {
            g_free(trait.words);
            return;
        }
    }
    g_array_append_val(noting->traits, trait);
}

G_GNUC_PRINTF(4, 5)
static void note(Noting *noting, bool holds, unsigned weight, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *words = holds ? g_strdup_vprintf(format, values) : NULL;
    va_end(values);
    if (holds)
        add(noting, (Trait){gist_of(noting->place, slice_of_string(words), GIST_EXACT), weight,
                            weight > WEIGHT_VARIETY ? text_label(words) : NULL});
}

static double value_of(const Part *number)
{
    return (double)number->value / (double)number->shape->one;
}

static void note_number(Noting *noting, const Part *part)
{
    const Constants *constants = noting->constants;
    double value = value_of(part), step = 1 / (double)part->shape->one;
    for (guint i = 0; i < constants->limits->len; i++) {
        double limit = g_array_index(constants->limits, double, i);
        note(noting, fabs(value - limit) < 1.5 * step, WEIGHT_LIMIT, "%s %g",
             value < limit   ? "just under"
             : value > limit ? "just over"
                             : "exactly",
             limit);
    }
    for (guint i = 0; value > 0 && i < constants->divisors->len; i++) {
        double divisor = g_array_index(constants->divisors, double, i);
        note(noting, fmod(value, divisor) == 0, WEIGHT_EDGE, "a multiple of %g", divisor);
        note(noting, fmod(value + 1, divisor) == 0, WEIGHT_PLAIN, "one short of a multiple of %g",
             divisor);
    }
    int digits = (int)log10(MAX(fabs(value), 1)) + 1;
    note(noting, value == 0 || fabs(value) == 1, WEIGHT_EDGE, "the number %g", value);
    note(noting, part->value == part->shape->low && value > 1, WEIGHT_EDGE, "the number %g", value);
    note(noting, value < 0, WEIGHT_EDGE, "a negative number");
    note(noting, value != floor(value), WEIGHT_PLAIN, "a fraction");
    note(noting, digits > 1, WEIGHT_PLAIN, "a number of %d digits", digits);
    // Where numbers may be large, it is often their divisors or their digits that count.
    bool is_large = part->shape->one == 1 && part->shape->high >= LARGE_NUMBER && value > 1 &&
                    !constants->limits->len;
    g_autofree char *typed = input_number(part->value, part->shape->one);
    note(noting, is_large && fmod(sqrt(value), 1) == 0, WEIGHT_PLAIN, "a square number");
    note(noting, is_large && strchr(typed, '0') && fmod(value, 10) != 0, WEIGHT_PLAIN,
         "a 0 among its digits");
    note(noting, true, WEIGHT_VARIETY, "%d %d", digits, fmod(value, 2) == 0);
}

static bool is_value(const Part *part)
{
    return part->shape->kind == SHAPE_NUMBER && !part->shape->is_length && !part->shape->same;
}

static bool is_in_list(const GArray *parts, const Part *part)
{
    return part->parent >= 0 && (PART(parts, part->parent)->shape->kind == SHAPE_LIST ||
                                 is_in_list(parts, PART(parts, part->parent)));
}

// How a number that stands alone compares with those in lists.
static void note_place(Noting *noting, double value)
{
    size_t below = 0, equal = 0, above = 0;
    for (const Part *part = PART(noting->parts, 0); part < PART(noting->parts, noting->parts->len);
         part++)
        if (is_value(part) && is_in_list(noting->parts, part))
            ++*(value_of(part) < value ? &below : value_of(part) > value ? &above : &equal);
    note(noting, below + equal + above > 0, WEIGHT_EDGE + 2, "a number %s",
         equal > 1 ? "that the list has more than once"
         : equal   ? "that the list has too"
         : !above  ? "above all in the list"
         : !below  ? "below all in the list"
                   : "between two in the list");
    note(noting, true, WEIGHT_VARIETY, "%d %zu %d", below > 0, MIN(equal, 3), above > 0);
}

// The numbers of the list at `first`; or for 0 those that are in no list.
static void note_order(Noting *noting, guint first)
{
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(double));
    for (const Part *part = PART(noting->parts, first);
         part < PART(noting->parts, PART(noting->parts, first)->end); part++)
        if (is_value(part) && (first > 0 || !is_in_list(noting->parts, part)))
            g_array_append_vals(array, &(double){value_of(part)}, 1);
    const double *values = (const double *)array->data;
    size_t count = array->len, rises = 0, falls = 0, ties = 0, largest = 0, smallest = 0, tops = 0;
    Gist order = noting->place;
    for (size_t i = 0; i < count; i++) {
        rises += i && values[i] > values[i - 1];
        falls += i && values[i] < values[i - 1];
        largest = values[i] > values[largest] ? i : largest;
        smallest = values[i] < values[smallest] ? i : smallest;
        tops = largest == i ? 1 : tops + (values[i] == values[largest]);
        for (size_t j = 0; j < i; j++) {
            ties += values[j] == values[i];
            order = gist_with(order, (values[j] < values[i]) + 2 * (values[j] > values[i]));
        }
    }
    if (count < 2)
        return;
    bool varies = rises + falls > 0;
    note(noting, !varies && count > 2, WEIGHT_EDGE, "all values equal");
    note(noting, ties > 0 && (varies || count == 2), WEIGHT_EDGE + 1, "two equal values");
    note(noting, varies && tops > 1, WEIGHT_EDGE, "the largest value more than once");
    note(noting, varies && !(rises && falls), WEIGHT_PLAIN + 1, "values in %s order",
         rises ? "rising" : "falling");
    note(noting, values[largest] < 0, WEIGHT_EDGE, "only negative numbers");
    note(noting, varies, WEIGHT_PLAIN, "the largest value %s",
         largest == 0           ? "first"
         : largest + 1 == count ? "last"
                                : "in the middle");
    note(noting, varies, WEIGHT_PLAIN, "the smallest value %s",
         smallest == 0           ? "first"
         : smallest + 1 == count ? "last"
                                 : "in the middle");
    note(noting, varies && count >= MANY_ITEMS && MAX(largest, smallest) + 1 == count, WEIGHT_EDGE,
         "a long list with its %s value last", largest > smallest ? "largest" : "smallest");
    for (size_t i = 1; i < count; i++)
        note(noting, values[i] == values[0], WEIGHT_VARIETY, "%d %d", i == 1, i + 1 == count);
    note(noting, true, WEIGHT_VARIETY, "%zu %zu %zu", MIN(rises, 3), MIN(falls, 3), MIN(ties, 4));
    if (count <= MAX_ORDERED && first == 0)
        add(noting, (Trait){order, WEIGHT_PLAIN, NULL});
}

static Slice text_of(const Noting *noting, const Part *part)
{
    return (Slice){noting->input->text + part->offset, part->length};
}

// One that the reference knows stands for itself, and so does a sign. Any other stands for its
// sort.
static char sort_of(const Noting *noting, char character)
{
    if (!g_ascii_isalnum(character) || strchr(noting->constants->characters->str, character))
        return character;
    return g_ascii_isdigit(character) ? '5' : g_ascii_isupper(character) ? 'M' : 'm';
}

static void note_text(Noting *noting, const Part *part)
{
    Slice text = text_of(noting, part);
    size_t length = text.length, unlike = 0, capitals = 0, small = 0;
    int where = (part->offset == 0) + 2 * (strlen(text.data) <= length + 2);
    char before = '^', earlier = '^';
    for (size_t i = 0; i < length; i++) {
        char own = text.data[i], sort = sort_of(noting, own);
        bool is_known = sort == own && !strchr("5Mm", own) && (guchar)own < 0x80;
        unlike += own != text.data[length - 1 - i];
        capitals += g_ascii_isupper(own);
        small += g_ascii_islower(own);
        note(noting, is_known, WEIGHT_PLAIN, "%s `%c`",
             length == 1       ? "a lone"
             : i == 0          ? "a leading"
             : i + 1 == length ? "a trailing"
                               : "an inner",
             own);
        note(noting,
             is_known && length > 1 && i == 0 && strspn(text.data, (char[]){own, 0}) >= length,
             WEIGHT_EDGE, "nothing but `%c`", own);
        note(noting, i > 0 && own == text.data[i - 1], WEIGHT_PLAIN, "a character twice in a row");
        note(noting, i < 2 || i + 1 == length, WEIGHT_VARIETY, "%d %c%c%d", where, before, sort,
             i + 1 == length);
        note(noting, true, WEIGHT_VARIETY, "%c%c%c", earlier, before, sort);
        earlier = before;
        before = sort;
    }
    note(noting, length > 1 && unlike == 0, WEIGHT_PLAIN + 1, "the same from both ends");
    note(noting, capitals > 0, WEIGHT_PLAIN + 1, "%s",
         small ? "mixed letter case" : "only capital letters");
    note(noting, length >= LONG_TEXT, WEIGHT_EDGE, "a text of %d characters or more", LONG_TEXT);
    note(noting, true, WEIGHT_VARIETY, "%zu %zu %zu", MIN(unlike, 4), length % 2,
         MIN(length / 4, 5));
}

static void note_pair(Noting *noting, Slice a, Slice b)
{
    size_t start = slice_shared_start(a, b), shorter = MIN(a.length, b.length);
    bool is_equal = slice_equal(a, b),
         is_smaller = start < shorter && a.data[start] < b.data[start], turns = false;
    for (size_t i = start; i < shorter; i++)
        turns |= a.data[i] != b.data[i] && (a.data[i] < b.data[i]) != is_smaller;
    note(noting, is_equal, WEIGHT_EDGE, "two equal words");
    note(noting, !is_equal && start > 0 && shorter > 1, WEIGHT_PLAIN + 1, "two words that %s",
         start + 1 == MAX(a.length, b.length) ? "differ only at the end" : "start alike");
    note(noting, true, WEIGHT_VARIETY, "%d %d %zu %d", is_smaller, turns, MIN(start, 2),
         shorter >= LONG_TEXT);
    size_t found = 0;
    for (size_t i = 0; b.length == 1 && i < a.length; i++)
        found += a.data[i] == *b.data;
    note(noting, b.length == 1, WEIGHT_VARIETY, "%zu %zu %d", MIN(found, 3), start,
         slice_shared_end(a, b) > 0);
}

static void note_list(Noting *noting, guint index)
{
    const Part *list = PART(noting->parts, index);
    size_t length = list->value;
    const char *item = list->shape->is_text                               ? "character"
                       : shape_part(list->shape, 0)->kind == SHAPE_NUMBER ? "value"
                                                                          : "item";
    bool varies = list->shape->low < list->shape->high;
    const char *whole = list->shape->is_text ? "text" : "list";
    note(noting, varies && length == 0, WEIGHT_LIMIT, "an empty %s", whole);
    note(noting, varies && length == 1, WEIGHT_EDGE, "a %s of one %s", whole, item);
    note(noting, !list->shape->is_text && length > 1, WEIGHT_PLAIN, "%s%zu %ss",
         length > MANY_ITEMS ? "over " : "", MIN(length, MANY_ITEMS), item);
    for (guint i = 0; i < noting->constants->limits->len; i++) {
        double limit = g_array_index(noting->constants->limits, double, i);
        note(noting, varies && fabs((double)length - limit) <= 1 && length > 2, WEIGHT_PLAIN + 1,
             "a %s of %zu %ss", whole, length, item);
    }
    if (list->shape->is_text)
        note_text(noting, list);
    else
        note_order(noting, index);
}

static void note_choice(Noting *noting, const Part *part)
{
    const Shape *option = shape_part(part->shape, part->value);
    bool is_word = option->kind == SHAPE_TEXT && *option->text;
    if (g_str_equal(option->text, "\n") && is_word)
        note(noting, true, WEIGHT_EDGE, "a newline at the end");
    else
        note(noting, is_word, WEIGHT_EDGE - 1, "with `%s`", option->text);
    add(noting, (Trait){gist_with(noting->place, part->value), WEIGHT_PLAIN, NULL});
}

static void trait_clear(gpointer trait)
{
    g_free(((Trait *)trait)->words);
}

static int compare_weights(gconstpointer left, gconstpointer right)
{
    return (int)((const Trait *)right)->weight - (int)((const Trait *)left)->weight;
}

GArray *traits_of(const Input *input, const char *reply, const Constants *constants)
{
    g_autoptr(GArray) parts = input_parts(input);
    Noting noting = {input, constants, parts, g_array_new(FALSE, FALSE, sizeof(Trait)), 0};
    g_array_set_clear_func(noting.traits, trait_clear);
    const Part *last_text = NULL;
    for (guint i = 1; i < parts->len; i++) {
        const Part *part = PART(parts, i);
        const Shape *shape = part->shape;
        noting.place = (uintptr_t)shape;
        if (is_value(part) && !is_in_list(parts, part))
            note_place(&noting, value_of(part));
        if (is_value(part))
            note_number(&noting, part);
        else if (shape->kind == SHAPE_LIST)
            note_list(&noting, i);
        else if (shape->kind == SHAPE_CHOICE && !PART(parts, part->parent)->shape->is_text)
            note_choice(&noting, part);
        if (shape->is_text && last_text)
            note_pair(&noting, text_of(&noting, last_text), text_of(&noting, part));
        last_text = shape->is_text ? part : last_text;
    }
    noting.place = (uintptr_t)input->form;
    note_order(&noting, 0);

    // A trait is worth seeing again with another reply.
    Gist replied = gist_of(noting.place, slice_of_string(reply), GIST_EXACT);
    for (guint i = 0, count = noting.traits->len; *reply && i < count; i++) {
        Gist key = gist_with(replied, g_array_index(noting.traits, Trait, i).key);
        g_array_append_vals(noting.traits, &(Trait){key, WEIGHT_VARIETY, NULL}, 1);
    }
    note(&noting, true, *reply ? WEIGHT_LIMIT - 1 : WEIGHT_VARIETY, "the answer `%s`", reply);
    g_array_sort(noting.traits, compare_weights);
    return noting.traits;
}

char *traits_describe(const GArray *traits, GHashTable *shown)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (guint i = 0; i < traits->len && words->len < MAX_DESCRIBED; i++) {
        const Trait *trait = &g_array_index(traits, Trait, i);
        if (trait->words && !(shown && gists_have(shown, trait->key)) &&
            !g_ptr_array_find_with_equal_func(words, trait->words, g_str_equal, NULL))
            g_ptr_array_add(words, trait->words);
    }
    g_ptr_array_add(words, NULL);
    return words->len > 1 ? g_strjoinv(", ", (char **)words->pdata) : NULL;
}
