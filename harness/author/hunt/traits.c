#include "author/hunt/traits.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

#define MAX_DESCRIBED 3
#define MANY_ITEMS 5 // more are no different
#define LONG_TEXT 12

enum {
    WEIGHT_VARIETY = 1,
    WEIGHT_PLAIN = 3,
    WEIGHT_EDGE = 8,
    WEIGHT_LIMIT = 20,
};

typedef struct {
    const Constants *constants;
    const GArray *parts;
    GArray *traits;
    Gist place; // of the values that are being looked at
} Noting;

G_GNUC_PRINTF(4, 5)
static void note(Noting *noting, bool holds, unsigned weight, const char *format, ...)
{
    if (!holds)
        return;
    g_autofree char *words = FORMATTED(format);
    Gist key = gist_of(noting->place, slice_of_string(words), GIST_EXACT);
    for (guint i = 0; i < noting->traits->len; i++)
        if (TRAIT(noting->traits, i).key == key)
            return;
    g_array_append_vals(noting->traits,
                        &(Trait){key, weight, weight > WEIGHT_VARIETY ? text_label(words) : NULL},
                        1);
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
    note(noting, value == 0 || fabs(value) == 1 || (part->value == part->shape->low && value > 1),
         WEIGHT_EDGE, "the number %g", value);
    note(noting, value < 0, WEIGHT_EDGE, "a negative number");
    note(noting, value != floor(value), WEIGHT_PLAIN, "a fraction");
    note(noting, digits > 1, WEIGHT_PLAIN, "a number of %d digits", digits);
    note(noting, true, WEIGHT_VARIETY, "%d %d", digits, fmod(value, 2) == 0);

    // How a number that stands alone compares with those in lists.
    size_t below = 0, equal = 0, above = 0;
    for (guint i = 0; !part->list && i < noting->parts->len; i++) {
        const Part *other = PART(noting->parts, i);
        if (part_is_value(other) && other->list)
            ++*(value_of(other) < value ? &below : value_of(other) > value ? &above : &equal);
    }
    note(noting, below + equal + above > 0, WEIGHT_EDGE + 2, "a number %s",
         equal > 1 ? "that the list has more than once"
         : equal   ? "that the list has too"
         : !above  ? "above all in the list"
         : !below  ? "below all in the list"
                   : "between two in the list");
    note(noting, true, WEIGHT_VARIETY, "%d %zu %d", below > 0, MIN(equal, 3), above > 0);
}

static const char *place_words(size_t index, size_t count)
{
    return index == 0 ? "first" : index + 1 == count ? "last" : "in the middle";
}

// The numbers of a list; or for NULL those that are in none.
static void note_order(Noting *noting, const Part *list)
{
    const Part *whole = list ?: PART(noting->parts, 0);
    g_autofree double *values = g_new(double, PART(noting->parts, whole->end) - whole);
    size_t count = 0, rises = 0, falls = 0, ties = 0, largest = 0, smallest = 0, tops = 0;
    for (const Part *part = whole; part < PART(noting->parts, whole->end); part++)
        if (part_is_value(part) && (list || !part->list))
            values[count++] = value_of(part);
    for (size_t i = 0; i < count; i++) {
        rises += i && values[i] > values[i - 1];
        falls += i && values[i] < values[i - 1];
        largest = values[i] > values[largest] ? i : largest;
        smallest = values[i] < values[smallest] ? i : smallest;
        tops = largest == i ? 1 : tops + (values[i] == values[largest]);
        for (size_t j = 0; j < i; j++)
            ties += values[j] == values[i];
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
    note(noting, varies, WEIGHT_PLAIN, "the largest value %s%s", place_words(largest, count),
         count < MANY_ITEMS ? "" : " of many");
    note(noting, varies, WEIGHT_PLAIN, "the smallest value %s%s", place_words(smallest, count),
         count < MANY_ITEMS ? "" : " of many");
    // Among a few values, this tells each order from the others.
    note(noting, true, WEIGHT_VARIETY, "%zu %zu %zu", MIN(largest, 3), MIN(smallest, 3),
         MIN(ties, 2));
}

// A sign stands for itself, and so does a character that the reference knows. Any other stands for
// its sort.
static char sort_of(const Noting *noting, char character)
{
    if (!g_ascii_isalnum(character) || strchr(noting->constants->characters->data, character))
        return character;
    return g_ascii_isdigit(character) ? '5' : g_ascii_isupper(character) ? 'M' : 'm';
}

// `last` is the text before it, or is empty. `where` tells the two ends of the input apart.
static void note_text(Noting *noting, Slice text, Slice last, int where)
{
    size_t length = text.length, unlike = 0, capitals = 0, repeats = 0;
    char before = '^', earlier = '^';
    for (size_t i = 0; i < length; i++) {
        char own = text.data[i], sort = sort_of(noting, own);
        unlike += own != text.data[length - 1 - i];
        capitals += g_ascii_isupper(own);
        repeats += i > 0 && own == text.data[i - 1];
        note(noting, !strchr("5Mm", sort) && (guchar)own < 0x80, WEIGHT_PLAIN, "`%c` %s", own,
             length == 1 ? "alone" : place_words(i, length));
        note(noting, true, WEIGHT_VARIETY, "%c%c%c", earlier, before, sort);
        note(noting, i < 2 || i + 1 == length, WEIGHT_VARIETY, "%d %c%c%d", where, before, sort,
             i + 1 == length);
        earlier = before;
        before = sort;
    }
    note(noting, repeats > 0, WEIGHT_PLAIN, "a character twice in a row");
    note(noting, repeats > 0 && repeats + 1 == length && !strchr("5Mm", before), WEIGHT_EDGE,
         "nothing but `%c`", before);
    note(noting, length > 3 && unlike == 2, WEIGHT_PLAIN + 1, "nearly the same from both ends");
    note(noting, length > 1 && unlike == 0, WEIGHT_PLAIN + 1, "the same from both ends");
    note(noting, capitals > 0, WEIGHT_PLAIN + 1, "%s",
         capitals < length ? "mixed letter case" : "only capital letters");
    note(noting, length >= LONG_TEXT, WEIGHT_EDGE, "a text of %d characters or more", LONG_TEXT);
    note(noting, true, WEIGHT_VARIETY, "%zu %zu %zu", MIN(unlike, 4), length % 2,
         MIN(length / 4, 5));

    size_t start = slice_shared_start(text, last), longer = MAX(length, last.length);
    note(noting, start > 0 && start == longer, WEIGHT_EDGE, "two equal words");
    note(noting, start > 0 && start < longer, WEIGHT_PLAIN + 1, "two words that %s",
         start + 1 == longer ? "differ only at the end" : "start alike");
    bool sorts_first = start < MIN(length, last.length) && text.data[start] < last.data[start];
    note(noting, last.length > 0, WEIGHT_VARIETY, "%d %zu %d %d", sorts_first, MIN(start, 2),
         slice_shared_end(text, last) > 0, longer >= LONG_TEXT);
    note(noting, length == 1 && last.length > 1, WEIGHT_PLAIN + 1, "a character that the text %s",
         memchr(last.data, *text.data, last.length) ? "has too" : "does not have");
}

static void note_length(Noting *noting, const Part *list)
{
    const Shape *shape = list->shape;
    size_t length = list->value;
    const char *whole = !shape->is_text ? "list" : list->list ? "word" : "text";
    const char *item = shape->is_text ? "character" : *shape->text == '\n' ? "line" : "item";
    note(noting, length == 0, WEIGHT_LIMIT, "an empty %s", whole);
    note(noting, length == 1, WEIGHT_EDGE, "a %s of one %s", whole, item);
    note(noting, !shape->is_text && length > 1, WEIGHT_PLAIN, "%s%zu %ss",
         length > MANY_ITEMS ? "over " : "", MIN(length, MANY_ITEMS), item);
    for (guint i = 0; i < noting->constants->limits->len; i++) {
        double limit = g_array_index(noting->constants->limits, double, i);
        note(noting, fabs((double)length - limit) <= 1 && length > 2, WEIGHT_PLAIN + 1,
             "a %s of %zu %ss", whole, length, item);
    }
}

static void note_choice(Noting *noting, const Part *part)
{
    const Shape *option = shape_part(part->shape, part->value);
    if (option->kind != SHAPE_TEXT || !*option->text)
        note(noting, true, WEIGHT_VARIETY, "%d", (int)part->value);
    else if (g_str_equal(option->text, "\n"))
        note(noting, true, WEIGHT_EDGE, "a newline at the end");
    else
        note(noting, true, WEIGHT_EDGE - 1, "with `%s`", option->text);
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
    Noting noting = {constants, parts, g_array_new(FALSE, FALSE, sizeof(Trait)), 0};
    g_array_set_clear_func(noting.traits, trait_clear);
    Slice last_text = slice_of_string("");
    for (const Part *part = PART(parts, 1); part < PART(parts, parts->len); part++) {
        const Shape *shape = part->shape;
        Slice text = {input->text + part->offset, part->length};
        noting.place = (uintptr_t)shape;
        if (part_is_value(part))
            note_number(&noting, part);
        if (shape->kind == SHAPE_CHOICE && !(part->list && part->list->is_text))
            note_choice(&noting, part);
        if (shape->kind == SHAPE_LIST && shape->low < shape->high)
            note_length(&noting, part);
        if (shape->is_text)
            note_text(&noting, text, last_text,
                      (part->offset == 0) + 2 * (strlen(text.data) <= text.length + 2));
        else if (shape->kind == SHAPE_LIST)
            note_order(&noting, part);
        last_text = shape->is_text ? text : last_text;
    }
    noting.place = (uintptr_t)input->form;
    note_order(&noting, NULL);

    // A trait is worth seeing again with another reply.
    Gist replied = gist_of(noting.place, slice_of_string(reply), GIST_EXACT);
    for (guint i = 0, count = noting.traits->len; *reply && i < count; i++) {
        Gist key = gist_with(replied, TRAIT(noting.traits, i).key);
        g_array_append_vals(noting.traits, &(Trait){key, WEIGHT_VARIETY, NULL}, 1);
    }
    note(&noting, true, *reply ? WEIGHT_LIMIT - 1 : WEIGHT_VARIETY, "an answer with `%s`", reply);
    g_array_sort(noting.traits, compare_weights);
    return noting.traits;
}

char *traits_describe(const GArray *traits, GHashTable *shown)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (guint i = 0; i < traits->len && words->len < MAX_DESCRIBED; i++) {
        const Trait *trait = &TRAIT(traits, i);
        if (trait->words && !(shown && gists_have(shown, trait->key)) &&
            !g_ptr_array_find_with_equal_func(words, trait->words, g_str_equal, NULL))
            g_ptr_array_add(words, trait->words);
    }
    g_ptr_array_add(words, NULL);
    return words->len > 1 ? g_strjoinv(", ", (char **)words->pdata) : NULL;
}
