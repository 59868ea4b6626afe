#include "grade/judge/fits.h"

#include "base/text.h"

#include <math.h>

#define DIGITS "0123456789"
#define RELATIVE_TOLERANCE 0.0001

enum {
    QUOTED_BYTES_MAX = 200,
};

static size_t span(Slice text, size_t from, const char *characters, size_t most)
{
    size_t at = from;
    while (at < text.length && at - from < most && text.data[at] &&
           strchr(characters, text.data[at]))
        at++;
    return at;
}

// As VPL's evaluator has it, a number that breaks off, such as "-" or "5e", is still one.
static bool is_number(Slice run, bool *is_whole)
{
    size_t start = span(run, 0, "+-", 1), at = span(run, start, DIGITS, SIZE_MAX);
    *is_whole = at == run.length;
    size_t fraction = span(run, at, ".", 1), end = span(run, fraction, DIGITS, SIZE_MAX);
    if ((at > start || end > fraction) && span(run, end, "eE", 1) > end)
        end = span(run, span(run, end + 1, "+-", 1), DIGITS, SIZE_MAX);
    return end == run.length && !slice_equal(run, slice_of_string("."));
}

static bool is_in_word(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

// Of Slice: its words, or its numbers.
static GArray *split(Slice text, Way way)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Slice));
    for (size_t at = 0, end; at < text.length; at = end + 1) {
        end = at;
        while (way == WAY_LAST_WORDS && end < text.length && is_in_word(text.data[end]))
            end++;
        if (way != WAY_LAST_WORDS && span(text, at, DIGITS "+-.", 1) > at)
            end = span(text, at, DIGITS "+-.eE", SIZE_MAX);
        Slice part = {text.data + at, end - at};
        bool is_whole;
        if (part.length > 0 && (way == WAY_LAST_WORDS || is_number(part, &is_whole)))
            g_array_append_val(parts, part);
    }
    return parts;
}

bool fits_only_numbers(const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n\v\f", -1);
    bool are_numbers = true, is_whole;
    for (char **word = words; *word; word++)
        are_numbers &= is_number(slice_of_string(*word), &is_whole);
    return are_numbers;
}

static bool numbers_agree(Slice expected, Slice printed)
{
    bool wants_whole, is_whole;
    is_number(expected, &wants_whole);
    is_number(printed, &is_whole);
    g_autofree char *left = slice_to_string(expected), *right = slice_to_string(printed);
    if (wants_whole)
        return is_whole && g_ascii_strtoll(left, NULL, 10) == g_ascii_strtoll(right, NULL, 10);
    char *end;
    double wanted = g_ascii_strtod(left, NULL), got = g_ascii_strtod(right, &end);
    return fabs(wanted - (*end ? 0 : got)) < RELATIVE_TOLERANCE * (wanted == 0 ? 1 : fabs(wanted));
}

static bool parts_fit(Way way, Slice expected, Slice output)
{
    g_autoptr(GArray) wanted = split(expected, way), printed = split(output, way);
    bool fits = way == WAY_NUMBERS ? printed->len == wanted->len : printed->len >= wanted->len;
    for (guint i = 0; fits && i < wanted->len; i++) {
        Slice a = g_array_index(wanted, Slice, i),
              b = g_array_index(printed, Slice, printed->len - wanted->len + i);
        fits = way == WAY_LAST_WORDS
                   ? a.length == b.length && g_ascii_strncasecmp(a.data, b.data, a.length) == 0
                   : numbers_agree(a, b);
    }
    return fits;
}

// The part of the output that the way looks at.
static Slice subject_for(const Accepted *accepted, Slice output)
{
    if (accepted->way == WAY_TRIMMED || accepted->way == WAY_TRIMMED_PATTERN)
        return slice_trim(output);
    bool forgives_newline = accepted->way <= WAY_LAST_TEXT && *accepted->text &&
                            !g_str_has_suffix(accepted->text, "\n");
    output.length -= forgives_newline && slice_shared_end(output, slice_of_string("\n"));
    return output;
}

static bool fits(const Accepted *accepted, Slice output, int exit_code)
{
    Slice text = slice_of_string(accepted->text), subject = subject_for(accepted, output);
    switch (accepted->way) {
    case WAY_TEXT:
    case WAY_TRIMMED:
        return slice_equal(subject, text);
    case WAY_LAST_TEXT:
        return slice_shared_end(subject, text) == text.length;
    case WAY_INCLUDES:
        return text.length == 0 || slice_contains(subject, accepted->text);
    case WAY_PATTERN:
    case WAY_TRIMMED_PATTERN:
        return pattern_matches(accepted->pattern, subject);
    case WAY_EXIT_CODE:
        return exit_code == accepted->exit_code;
    default:
        return parts_fit(accepted->way, text, subject);
    }
}

static char *quote(Slice text)
{
    g_autofree char *cut = text_from_bytes(text, QUOTED_BYTES_MAX);
    g_autoptr(GString) line = g_string_new(cut);
    g_string_replace(line, "\n", "\\n", 0);
    return g_strdup(line->str);
}

// The last `count` of its words or numbers, or NULL if there are none.
static char *quote_parts(Slice text, Way way, guint count)
{
    g_autoptr(GArray) parts = split(text, way);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = parts->len - MIN(count, parts->len); i < parts->len; i++) {
        Slice part = g_array_index(parts, Slice, i);
        g_string_append_len(g_string_append(all, all->len ? " " : ""), part.data,
                            (gssize)part.length);
    }
    return all->len ? quote((Slice){all->str, all->len}) : NULL;
}

static Slice line_at(Slice text, size_t start)
{
    const char *end = memchr(text.data + start, '\n', text.length - start);
    return (Slice){text.data + start,
                   end ? (size_t)(end + 1 - text.data) - start : text.length - start};
}

// Where two texts must be the same, their first line that is not.
static Cause cause_in_line(Slice expected, Slice printed)
{
    size_t start = slice_shared_start(expected, printed);
    while (start > 0 && expected.data[start - 1] != '\n')
        start--;
    Slice wanted = line_at(expected, start), got = line_at(printed, start);
    size_t newline = MIN(slice_shared_end(wanted, slice_of_string("\n")),
                         slice_shared_end(got, slice_of_string("\n")));
    wanted.length -= newline;
    got.length -= newline;
    return (Cause){
        CAUSE_WRONG_TEXT, quote(wanted), quote(got),
        .remark = g_strdup_printf("%zu", slice_count_lines((Slice){expected.data, start}) + 1)};
}

static Cause cause_for(const Accepted *accepted, Slice output, int exit_code)
{
    Slice text = slice_of_string(accepted->text), subject = subject_for(accepted, output);
    g_autoptr(GArray) wanted = split(text, accepted->way);
    switch (accepted->way) {
    case WAY_TEXT:
    case WAY_TRIMMED:
        return cause_in_line(text, subject);
    case WAY_LAST_TEXT:
        return (Cause){CAUSE_WRONG_END, .subject = quote(text)};
    case WAY_INCLUDES:
        return (Cause){CAUSE_TEXT_NOT_FOUND, .subject = quote(text)};
    case WAY_PATTERN:
    case WAY_TRIMMED_PATTERN:
        return (Cause){CAUSE_NO_MATCH, .subject = quote(text)};
    case WAY_EXIT_CODE:
        return (Cause){CAUSE_WRONG_EXIT, quote(text), .detail = g_strdup_printf("%d", exit_code)};
    default:
        return (Cause){accepted->way == WAY_LAST_WORDS ? CAUSE_WRONG_WORDS : CAUSE_WRONG_NUMBERS,
                       quote_parts(text, accepted->way, G_MAXUINT) ?: g_strdup(""),
                       quote_parts(output, accepted->way,
                                   accepted->way == WAY_NUMBERS ? G_MAXUINT : wanted->len),
                       .remark = accepted->way == WAY_LAST_NUMBERS ? g_strdup("last") : NULL};
    }
}

bool fits_any(const GPtrArray *accepted, Slice output, int exit_code, Cause *cause)
{
    g_autoptr(GString) plain = g_string_sized_new(output.length);
    for (size_t i = 0; i < output.length; i++)
        if (output.data[i] != '\r' || i + 1 == output.length || output.data[i + 1] != '\n')
            g_string_append_c(plain, output.data[i]);
    output = (Slice){plain->str, plain->len};
    for (guint i = 0; i < accepted->len; i++)
        if (fits(accepted->pdata[i], output, exit_code))
            return true;
    *cause = cause_for(accepted->pdata[0], output, exit_code);
    return false;
}
