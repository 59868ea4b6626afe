#include "grade/compare/contains.h"

#include "grade/compare/lines.h"

// The lines that count, as they are compared.
static GString *normalized(const CompareRules *rules, Slice text)
{
    PatternEffort effort = {0};
    GString *all = g_string_new(NULL);
    g_autoptr(LineReader) reader = line_reader_new(rules, text, &effort);
    for (bool is_first = true; line_reader_next(reader); is_first = false) {
        g_string_append(all, is_first ? "" : rules->ignore_line_breaks ? " " : "\n");
        g_string_append_len(all, reader->key.data, (gssize)reader->key.length);
    }
    return all;
}

static char byte_at(const GString *text, size_t offset)
{
    return (char)(offset < text->len ? text->str[offset] : '\0');
}

static bool is_letter(char byte)
{
    return g_ascii_isalpha(byte) || (guchar)byte >= 0x80;
}

// Whether a word or a number goes on across the place before `offset`.
static bool splits(const GString *text, size_t offset)
{
    char before = byte_at(text, offset - 1), after = byte_at(text, offset),
         earlier = byte_at(text, offset - 2);
    if (g_ascii_isdigit(before))
        return g_ascii_isdigit(after) ||
               (after == '.' && g_ascii_isdigit(byte_at(text, offset + 1)));
    if (g_ascii_isdigit(after))
        return (before == '.' && !is_letter(earlier) && earlier != '.') ||
               (before == '-' && !g_ascii_isalnum(earlier) && earlier != '-');
    // Scripts without spaces between words take three bytes for a character, and Latin fewer.
    return g_ascii_isalpha(before)
               ? is_letter(after) && (guchar)after < 0xe0
               : g_ascii_isalpha(after) && (guchar)earlier >= 0xc3 && (guchar)earlier < 0xe0;
}

size_t contains_count(const CompareRules *rules, char *const *texts, Slice output)
{
    CompareRules for_output = *rules;
    for_output.whitespace =
        rules->whitespace >= WHITESPACE_COLLAPSE ? WHITESPACE_COLLAPSE : WHITESPACE_TRAILING;
    CompareRules for_texts = for_output;
    for_texts.skip_until = NULL;
    for_texts.ignore_lines = NULL;
    g_autoptr(GString) all = normalized(&for_output, output);
    size_t count = 0;
    for (size_t start = 0; texts[count]; count++) {
        g_autoptr(GString) sought = normalized(&for_texts, slice_of_string(texts[count]));
        const char *found;
        while ((found = memmem(all->str + start, all->len - start, sought->str, sought->len)) &&
               sought->len > 0) {
            start = (size_t)(found - all->str);
            if (!splits(all, start) && !splits(all, start + sought->len))
                break;
            start++;
        }
        if (!found)
            break;
        start += sought->len;
    }
    return count;
}
