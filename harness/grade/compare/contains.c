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

typedef enum {
    MATCH_WHOLE_WORDS,
    MATCH_ANYWHERE,
} TextMatch;

static size_t count_found(const CompareRules *rules, char *const *texts, Slice output,
                          TextMatch match)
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
            if (match == MATCH_ANYWHERE ||
                (!splits(all, start) && !splits(all, start + sought->len)))
                break;
            start++;
        }
        if (!found)
            break;
        start += sought->len;
    }
    return count;
}

size_t contains_count(const CompareRules *rules, char *const *texts, const Outcome *outcome)
{
    Slice printed = slice_of_bytes(outcome->raw_output ?: outcome->output);
    g_autoptr(GString) joined = g_string_new_len(printed.data, (gssize)printed.length);
    g_autoptr(GString) parted = g_string_new(NULL);
    size_t count, taken = 0;
    const Turn *turns = outcome_turns(outcome, &count);
    for (size_t i = 0; i < count && turns[i].output_offset < printed.length; i++) {
        size_t offset = turns[i].output_offset;
        if (offset <= taken || !splits(joined, offset))
            continue;
        g_string_append_c(
            g_string_append_len(parted, printed.data + taken, (gssize)(offset - taken)), '\n');
        taken = offset;
    }
    g_string_append_len(parted, printed.data + taken, (gssize)(printed.length - taken));
    return count_found(rules, texts, (Slice){parted->str, parted->len}, MATCH_WHOLE_WORDS);
}

bool contains_may_gain_by_parting(const CompareRules *rules, char *const *texts,
                                  const Outcome *outcome)
{
    return count_found(rules, texts, slice_of_bytes(outcome->output), MATCH_ANYWHERE) >
           contains_count(rules, texts, outcome);
}

// A prompt that ends in a dash lends it to the number after it.
bool contains_may_lose_by_parting(char *const *texts)
{
    while (*texts && !((*texts)[0] == '-' && g_ascii_isdigit((*texts)[1])))
        texts++;
    return *texts != NULL;
}
