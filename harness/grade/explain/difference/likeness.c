#include "grade/explain/difference/likeness.h"

#include "grade/compare/lines.h"

#include <string.h>

#define SCORED_BYTES_MAX 200
#define BIGRAM_BUCKETS 1024

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

static size_t skip_punctuation(Slice line, size_t at)
{
    static const char marks[] = ".,:;!?'\"()-";
    while (at < line.length && memchr(marks, line.data[at], sizeof marks - 1))
        at++;
    return at;
}

static GString *without_punctuation(Slice line)
{
    GString *rest = g_string_sized_new(line.length);
    for (size_t at = 0, end; at < line.length; at = end + 1) {
        end = skip_punctuation(line, at);
        char before = (char)(at > 0 ? line.data[at - 1] : ' ');
        char after = (char)(end < line.length ? line.data[end] : ' ');
        size_t kept = is_word_byte(before) || is_word_byte(after) ? end : at;
        if (end > at && g_ascii_isdigit(after) && strchr(".,-", line.data[end - 1]))
            kept = end - 1;
        g_string_append_len(rest, line.data + kept, (gssize)(MIN(end + 1, line.length) - kept));
    }
    return rest;
}

static GString *reduce(Slice line, Overlook overlook)
{
    g_autoptr(GString) words = overlook & OVERLOOK_PUNCTUATION ? without_punctuation(line) : NULL;
    CompareRules rules = {
        .whitespace = overlook & OVERLOOK_SPACING ? WHITESPACE_IGNORE : WHITESPACE_EXACT,
        .ignore_letter_case = overlook & OVERLOOK_LETTER_CASE,
    };
    GString *reduced = g_string_sized_new(line.length);
    line_normalize(&rules, words ? (Slice){words->str, words->len} : line, reduced, NULL);
    return reduced;
}

bool likeness_equal(Slice a, Slice b, Overlook overlook)
{
    g_autoptr(GString) reduced_a = reduce(a, overlook);
    g_autoptr(GString) reduced_b = reduce(b, overlook);
    return g_string_equal(reduced_a, reduced_b);
}

// The pair of bytes that ends at `at`, counting a NUL on either side of the text.
static size_t bigram_at(const GString *text, size_t at)
{
    guchar first = at > 0 ? text->str[at - 1] : 0;
    return (first * 37u + (guchar)text->str[at]) % BIGRAM_BUCKETS;
}

// Dice's coefficient: the share of adjacent pairs of bytes that the two have in common.
double likeness_score(Slice a, Slice b)
{
    g_autoptr(GString) one = reduce((Slice){a.data, MIN(a.length, SCORED_BYTES_MAX)}, OVERLOOK_ALL);
    g_autoptr(GString) two = reduce((Slice){b.data, MIN(b.length, SCORED_BYTES_MAX)}, OVERLOOK_ALL);
    uint16_t unpaired[BIGRAM_BUCKETS] = {0};
    for (size_t i = 0; i <= one->len; i++)
        unpaired[bigram_at(one, i)]++;
    size_t shared = 0;
    for (size_t i = 0; i <= two->len; i++) {
        uint16_t *left = &unpaired[bigram_at(two, i)];
        if (*left > 0) {
            --*left;
            shared++;
        }
    }
    return 2.0 * (double)shared / (double)(one->len + two->len + 2);
}
