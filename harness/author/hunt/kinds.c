#include "author/hunt/kinds.h"

#include "base/search.h"
#include "suite/shape.h"

#include <math.h>
#include <string.h>

#define MAX_LENGTH 20
#define LEAST_LETTERS 10
#define LEAST_DIGITS 20
#define LEAST_HIGH 20
#define LEAST_PERCENTAGE 70 // from here to 100, a number is taken for a mark or the like
// Where the input is one number and the reference has no limit for it, its size is what varies.
#define LONE_FACTOR 100

static char *keep(Inference *inference, char *text)
{
    return arena_keep(inference->arena, text, g_free);
}

void emit(Inference *inference, const char *format, ...)
{
    g_ptr_array_add(inference->notation, keep(inference, FORMATTED(format)));
}

static void append_escaped(GString *notation, const char *text, const char *signs)
{
    for (; *text; text++)
        g_string_append_printf(notation, "%s%c", strchr(signs, *text) ? "\\" : "",
                               *text == '\n' ? 'n' : *text);
}

void emit_literal(Inference *inference, const char *text)
{
    g_autoptr(GString) escaped = g_string_new(NULL);
    append_escaped(escaped, text, "{}|\\\n");
    emit(inference, "%s", escaped->str);
}

// The largest of them that is at most `most`, or 0.
static double largest_of(const GArray *limits, double most)
{
    double largest = 0;
    for (guint i = 0; i < limits->len; i++) {
        double limit = fabs(g_array_index(limits, double, i));
        largest = limit <= most ? MAX(largest, limit) : largest;
    }
    return largest;
}

char *kinds_lengths(Inference *inference, size_t shortest, size_t longest, size_t least_most)
{
    size_t most = MAX(MAX(2 * longest, least_most),
                      (size_t)largest_of(inference->constants->limits, MAX_LENGTH) + 1);
    return keep(inference,
                g_strdup_printf("%d..%zu", shortest > 0,
                                MIN(MAX(MIN(most, MAX_LENGTH), longest), SHAPE_MAX_LENGTH)));
}

// Whether the number is all of the input, and is far from any limit of the reference's.
static bool is_size(const Inference *inference, double shown)
{
    return inference->is_lone &&
           largest_of(inference->constants->reaches, 1000 * shown) <= shown / 10 + 1;
}

// A month or a mark ends somewhere, and the reference need not say where. So numbers go only as far
// as the examples, or as the reference's limits call for. A part of a date or a time stays below
// those, since they tend to be where it carries over.
static double highest(const Inference *inference, double shown)
{
    const GArray *reaches = inference->constants->reaches;
    if (inference->is_in_word)
        return MAX(shown, largest_of(reaches, 2 * shown + 1) - 1);
    if (is_size(inference, shown))
        return pow(10, ceil(log10(shown + 1))) * LONE_FACTOR;
    double reach = largest_of(reaches, 1000 * shown);
    double high = MAX(shown, reach > shown / 2 ? reach : LEAST_HIGH);
    return high >= LEAST_PERCENTAGE && high <= 101 && shown <= 100 ? 100 : high;
}

void emit_numbers(Inference *inference, const Samples *samples)
{
    double least = INFINITY, shown = 1;
    int decimals = 0, width = 0;
    for (guint i = 0; i < samples->len; i++) {
        const char *text = SAMPLE(samples, i).text;
        least = MIN(least, g_ascii_strtod(text, NULL));
        shown = MAX(shown, fabs(g_ascii_strtod(text, NULL)));
        decimals = MAX(decimals, (int)strlen(strchr(text, '.') ?: ".") - 1);
        width = search_has(PADDED, text) ? 2 : width;
    }
    double high = MAX(shown, MIN(ceil(highest(inference, shown)), 1e9));
    // Assignments often leave out a size of 1, as they do 0.
    double low = least < 0                                ? -high
                 : least == 0                             ? 0
                 : is_size(inference, shown) && least > 1 ? 2
                                                          : pow(10, -decimals);
    emit(inference, "{%0*.*f..%.*f}", width, decimals, low, decimals, high);
}

static bool has_word(const GPtrArray *words, const char *word)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)words, word, g_str_equal, NULL);
}

static void add_once(GPtrArray *words, const char *word)
{
    if (!has_word(words, word))
        g_ptr_array_add(words, (gpointer)word);
}

// Those that the reference tests for are added if they are of the same sort, signs or words, and
// if it is plain that they take the same place.
void emit_keywords(Inference *inference, const Samples *samples)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const GPtrArray *commands = inference->constants->commands;
    bool is_command = false, is_sign = !g_ascii_isalnum(*SAMPLE(samples, 0).text);
    for (guint i = 0; i < samples->len; i++) {
        add_once(words, SAMPLE(samples, i).text);
        is_command |= has_word(commands, SAMPLE(samples, i).text);
    }
    is_command &= (is_sign || inference->depth == 0) && !inference->is_code;
    for (guint i = 0; is_command && i < commands->len; i++) {
        const char *word = commands->pdata[i];
        if (is_sign ? !g_ascii_isalnum(*word) : g_ascii_isalpha(*word))
            add_once(words, word);
    }
    for (guint i = 0; i < words->len; i++) {
        emit(inference, "%s", words->len == 1 ? "" : i ? "|" : "{");
        emit_literal(inference, words->pdata[i]);
    }
    emit(inference, "%s", words->len == 1 ? "" : "}");
}

// What follows "from" for text such as this.
static char *kinds_alphabet(Inference *inference, const Samples *samples, char quote)
{
    g_autoptr(GString) seen = g_string_new(inference->constants->characters->data);
    for (guint i = 0; i < samples->len; i++)
        g_string_append(seen, SAMPLE(samples, i).text);
    GString *alphabet = g_string_new(search_has("[a-z]", seen->str) ? "a-z" : "");
    g_string_append(alphabet, search_has("[A-Z]", seen->str) ? "A-Z" : "");
    g_string_append(alphabet, search_has("\\d", seen->str) ? "0-9" : "");
    g_autoptr(GString) escapes = g_string_new(NULL);
    for (const char *at = seen->str; *at; at = g_utf8_next_char(at)) {
        g_autofree char *sign = g_strndup(at, g_utf8_next_char(at) - at);
        bool is_blank = g_ascii_isspace(*sign) && !(quote && *sign == ' ');
        if (g_ascii_isalnum(*sign) || is_blank || strstr(seen->str, sign) < at)
            continue;
        // Between quotes, these two stand behind a backslash.
        if (quote && *sign == '\\')
            g_string_printf(escapes, "|\\\\%c|\\\\\\\\", quote);
        else if (*sign != quote)
            append_escaped(alphabet, sign, "{}|\\-");
    }
    g_string_append(alphabet, alphabet->len ? escapes->str : "a-z");
    return keep(inference, g_string_free(alphabet, FALSE));
}

void add_count(Inference *inference, Samples *values, bool is_number)
{
    Count count = {values, inference->notation->len - 1, is_number, NULL};
    g_array_append_vals(inference->counts, &count, inference->depth == 0);
}

const char *name_count(Inference *inference, const Samples *values, bool is_number)
{
    for (guint i = inference->counts->len; i-- > 0;) {
        Count *count = &g_array_index(inference->counts, Count, i);
        size_t matches = 0, least = SIZE_MAX, most = 0;
        for (guint j = 0; j < values->len; j++) {
            for (guint k = 0; k < count->values->len; k++)
                matches += SAMPLE(count->values, k).example == SAMPLE(values, j).example &&
                           g_str_equal(SAMPLE(count->values, k).text, SAMPLE(values, j).text);
            size_t value = g_ascii_strtoull(SAMPLE(values, j).text, NULL, 10);
            least = MIN(least, value);
            most = MAX(most, value);
        }
        if (matches < values->len || count->is_number != is_number || (is_number && most < 2))
            continue;
        if (count->name)
            return count->name;
        count->name = arena_keep(inference->arena, g_strdup_printf(i ? "n%u" : "n", i + 1), g_free);
        char **piece = (char **)&inference->notation->pdata[count->piece];
        g_autofree char *rest =
            count->is_number
                ? g_strconcat(kinds_lengths(inference, least, most, LEAST_ITEMS), "}", NULL)
                : g_strdup(*piece + 1);
        *piece = arena_keep(inference->arena, g_strdup_printf("{%s=%s", count->name, rest), g_free);
        return count->name;
    }
    return NULL;
}

void emit_text(Inference *inference, const Samples *samples, Kind kind, char quote)
{
    Samples *lengths = samples_new(inference);
    size_t shortest = SIZE_MAX, longest = 0;
    bool has_zeros = has_word(inference->constants->commands, "0");
    for (guint i = 0; i < samples->len; i++) {
        size_t length = g_utf8_strlen(SAMPLE(samples, i).text, -1);
        samples_add_length(inference, lengths, length, SAMPLE(samples, i).example);
        shortest = MIN(shortest, length);
        longest = MAX(longest, length);
        has_zeros |= *SAMPLE(samples, i).text == '0';
    }
    bool is_digits = kind == KIND_DIGITS;
    const char *range =
        is_digits && inference->depth == 0 ? name_count(inference, lengths, false) : NULL;
    range = range
                ?: !is_digits && longest == 1 && shortest == 1
                   ? "1"
                   : kinds_lengths(inference, shortest, longest,
                                   is_digits ? LEAST_DIGITS : LEAST_LETTERS);
    if (is_digits && !has_zeros)
        emit(inference, "{%s digits}", range);
    else
        emit(inference, "{%s from %s}", range,
             is_digits ? "0-9" : kinds_alphabet(inference, samples, quote));
    if (is_digits && g_ascii_isdigit(*range))
        add_count(inference, lengths, false);
}

void emit_quoted(Inference *inference, const Samples *samples)
{
    Samples *insides = samples_new(inference);
    bool are_numbers = true;
    for (guint i = 0; i < samples->len; i++) {
        samples_add(inference, insides, without_ends(SAMPLE(samples, i).text),
                    SAMPLE(samples, i).example);
        are_numbers &= kind_of(inference, SAMPLE(insides, i).text) == KIND_NUMBER;
    }
    char quote = *SAMPLE(samples, 0).text;
    emit(inference, "%c", quote);
    if (are_numbers)
        emit_numbers(inference, insides);
    else if (inference->has_vocabulary && inference->is_code)
        emit_keywords(inference, samples_group(inference, insides, LEVEL_STRINGS)->len > 1
                                     ? insides
                                     : inference->vocabulary);
    else
        emit_text(inference, insides, KIND_WORD, quote);
    emit(inference, "%c", quote);
}
